#include "grader/tools/similar/fingerprints.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "grader/tools/similar/dead_code.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

constexpr std::size_t short_run = 5;
constexpr std::size_t long_run = 12;

/// With fewer terms in reach of where it starts, a program is taken for a library of functions.
constexpr std::size_t min_program_terms = 60;

using Names = std::unordered_set<std::string_view>;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 29U);
}

/// A variable is hashed as the distance to its last use, which renaming does not change.
std::uint64_t hash_of_run(std::span<const Symbol> run, bool has_wording) {
  const Symbol* symbols = run.data();
  std::uint64_t hash = run.size();
  for (std::size_t at = 0, size = run.size(); at < size; ++at) {
    std::size_t distance = 0;
    for (std::size_t back = symbols[at].variable == 0 ? 0 : std::min(at, long_run); back > 0;
         --back) {
      distance = symbols[at - back].variable == symbols[at].variable ? back : distance;
    }
    hash = mixed(hash, symbols[at].shape + distance + (has_wording ? symbols[at].wording : 0));
  }
  return hash;
}

/// The name of the function that a statement is in. Empty outside functions.
std::string_view function_name(const Statements& all, const Statement& statement) {
  const Terms& head = all[statement.function].terms;
  const auto bracket = std::ranges::find(head, "(", &Term::text);
  return bracket == head.begin() ? "" : bracket[-1].text;
}

class Digester {
 public:
  Digester(const CodeFiles& files, DeadCode dead_code) {
    for (const CodeFile& file : files) {
      Statements& all =
          files_.emplace_back(statements_of(terms_of(file.text, file.language), file.language));
      find_dead_code(all, file.language);
      for (Statement& statement : all) {
        statement.is_dead = statement.is_dead && dead_code == DeadCode::dropped;
        note_names(statement);
      }
    }
    find_called();
  }

  Digest run() && {
    for (std::size_t file = 0; file < files_.size(); ++file) {
      add_file(file);
    }
    return std::move(digest_);
  }

 private:
  /// A name that is only ever called is a library's, and so says something. Others can be changed.
  void note_names(const Statement& statement) {
    const bool defines = statement.is_head && !statement.is_control();
    for (std::size_t i = 0; i < statement.terms.size(); ++i) {
      if (statement.terms[i].kind == Term::Kind::name &&
          (defines || statement.text(i + 1) != "(" || (i == 0 && statement.is_declaration))) {
        own_names_.insert(statement.terms[i].text);
      }
    }
  }

  void find_called() {
    std::unordered_map<std::string_view, std::vector<const Statement*>> bodies;
    for (const Statements& all : files_) {
      std::string_view name;
      for (std::size_t at = 0; at < all.size(); ++at) {
        if (all[at].function == 0 || all[at].function == at) {
          name = function_name(all, all[at]);
        }
        if (!all[at].is_dead && !(name.empty() && (all[at].is_declaration || all[at].is_head))) {
          bodies[name].push_back(&all[at]);
        }
      }
    }
    std::size_t reached = 0;
    called_ = {"", "main"};
    for (std::vector<std::string_view> waiting = {"", "main"}; !waiting.empty();) {
      const auto& body = bodies[waiting.back()];
      waiting.pop_back();
      for (const Statement* statement : body) {
        reached += statement->terms.size();
        for (const Term& term : statement->terms) {
          if (bodies.contains(term.text) && called_.insert(term.text).second) {
            waiting.push_back(term.text);
          }
        }
      }
    }
    is_program_ = reached >= min_program_terms;
  }

  Symbol symbol_of(const Term& term, std::size_t file) const {
    const std::hash<std::string_view> hash;
    const Extent extent{file, term.begin, term.end};
    if (term.kind == Term::Kind::name && own_names_.contains(term.text)) {
      return {hash("name "), 0, term.variable, extent};
    }
    if (term.kind == Term::Kind::text) {  // The kind of quotation mark does not matter.
      return {hash("text "), hash(term.text.substr(1, term.text.size() - 2)), 0, extent};
    }
    return {hash(term.text == ">" ? "<" : term.text == ">=" ? "<=" : term.text), 0, 0, extent};
  }

  void add(std::uint64_t hash, std::size_t first, std::size_t count, bool is_statement) {
    digest_.fingerprints.push_back(
        {(static_cast<std::uint32_t>(hash >> 32U) & ~1U) | (is_statement ? 1U : 0U),
         static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count), is_uncalled_});
  }

  /// Runs do not reach from one function into the next, so the functions' order does not matter.
  void add_file(std::size_t file) {
    const Statements& all = files_[file];
    std::vector<Symbol>& symbols = digest_.symbols;
    std::vector<std::uint64_t> shapes(all.size());
    std::unordered_map<std::uint32_t, std::pair<std::size_t, std::uint64_t>> last_uses;
    std::size_t function = all.size();
    std::size_t start = 0;
    for (std::size_t at = 1; at < all.size(); ++at) {
      const Statement& statement = all[at];
      shapes[at] = shapes[statement.parent];
      if (statement.terms.empty() ||
          (!statement.is_dead && statement.is_declaration && statement.terms.size() == 1)) {
        continue;
      }
      if (statement.is_dead) {
        digest_.dead.push_back({file, statement.terms[0].begin, statement.terms.back().end});
        continue;
      }
      if (std::exchange(function, statement.function) != statement.function) {
        start = symbols.size();
        if (function == at) {
          digest_.functions.push_back({file, statement.terms[0].begin});
        }
        is_uncalled_ = is_program_ && !called_.contains(function_name(all, statement));
        last_uses.clear();
      }
      const std::size_t first = symbols.size();
      for (const Term& term : statement.terms) {
        symbols.push_back(symbol_of(term, file));
      }
      const std::size_t count = symbols.size() - first;
      shapes[at] = hash_of_run(std::span(symbols).last(count), false);
      add(mixed(shapes[at], mixed(shapes[statement.parent], 1)), first, count, true);
      for (std::size_t i = first; i < symbols.size(); ++i) {
        auto& [where, use] = last_uses[symbols[i].variable];
        if (symbols[i].variable != 0 && where != at) {
          const std::uint64_t before = std::exchange(use, mixed(shapes[at], i - first));
          if (std::exchange(where, at) != 0) {
            add(mixed(mixed(before, 2), use), first, count, true);
          }
        }
      }
      symbols.emplace_back();
      for (const std::size_t length : {short_run, long_run}) {
        for (std::size_t end = std::max(first + 1, start + length); end <= symbols.size(); ++end) {
          add(hash_of_run(std::span(symbols).subspan(end - length, length), length == long_run),
              end - length, length, false);
        }
      }
    }
  }

  std::vector<Statements> files_;
  Names own_names_;
  Names called_;
  bool is_program_ = false;
  bool is_uncalled_ = false;  ///< Of the function that is being added.
  Digest digest_;
};

}  // namespace

Digest digest_of(const CodeFiles& files, DeadCode dead_code) {
  return Digester(files, dead_code).run();
}

}  // namespace grader::similar
