#include "grader/tools/similar/fingerprints.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "grader/tools/similar/statements.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

using Names = std::unordered_set<std::string_view>;

constexpr std::size_t short_run = 4;
constexpr std::size_t long_run = 8;

/// A term of live code, without what a disguise changes. A statement's end is one too.
struct NormalisedTerm {
  std::uint64_t shape = 0;     ///< Equal for all the student's own names, and for all strings.
  std::uint32_t variable = 0;  ///< 0 unless it is one of the student's own names.
  std::uint64_t wording = 0;   ///< A string's hash.
};

std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 29U);
}

/// A variable is hashed as the distance to its last use, which renaming does not change.
std::uint64_t hash_of_run(std::span<const NormalisedTerm> run, bool has_wording) {
  std::uint64_t hash = run.size();
  for (std::size_t at = 0; at < run.size(); ++at) {
    std::size_t distance = 0;
    for (std::size_t back = run[at].variable == 0 ? 0 : std::min(at, long_run); back > 0; --back) {
      distance = run[at - back].variable == run[at].variable ? back : distance;
    }
    hash = mixed(hash, run[at].shape + distance + (has_wording ? run[at].wording : 0));
  }
  return hash;
}

/// A name that is only ever called is a library's, and so says something. Others can be changed.
void add_own_names(const Statement& statement, Names& names) {
  const bool defines = statement.is_head && !statement.is_control();
  for (std::size_t i = 0; i < statement.terms.size(); ++i) {
    if (statement.terms[i].kind == Term::Kind::name &&
        (defines || statement.text(i + 1) != "(" || (i == 0 && statement.is_declaration))) {
      names.insert(statement.terms[i].text);
    }
  }
}

NormalisedTerm symbol_of(const Term& term, const Names& own_names) {
  const std::hash<std::string_view> hash;
  if (term.kind == Term::Kind::name && own_names.contains(term.text)) {
    return {1, term.variable};
  }
  if (term.kind == Term::Kind::text) {  // The kind of quotation mark does not matter.
    return {hash("text "), 0, hash(term.text.substr(1, term.text.size() - 2))};
  }
  return {hash(term.text == ">" ? "<" : term.text == ">=" ? "<=" : term.text)};
}

/// No fingerprint reaches from one function into the next, so their order does not matter.
struct FunctionDigester {
  Digest* digest;
  std::vector<NormalisedTerm> symbols;
  std::unordered_map<std::uint32_t, std::array<std::uint64_t, 2>> last_uses;  ///< By variable.

  void add(std::uint64_t hash, std::uint64_t weight = Fingerprint::heavy) const {
    digest->fingerprints.push_back({mixed(hash, 0) >> 1U | weight, digest->shapes.size()});
  }

  /// Adds a live statement, and returns its shape. `head` is the shape of its block's head.
  std::uint64_t add_statement(const Terms& terms, std::uint64_t head, const Names& own_names) {
    const std::size_t first = symbols.size();
    std::uint64_t in_any_order = 0;
    for (const Term& term : terms) {
      if (term.text != "(" && term.text != ")") {  // Most are a matter of taste.
        const NormalisedTerm& symbol = symbols.emplace_back(symbol_of(term, own_names));
        in_any_order += mixed(symbol.shape, 1);
        if (term.kind == Term::Kind::text || term.kind == Term::Kind::number) {
          add(symbol.shape + symbol.wording);
        }
      }
    }
    const std::uint64_t shape = hash_of_run(std::span(symbols).subspan(first), false);
    add(in_any_order);
    add(mixed(shape, 2) + head);
    std::unordered_set<std::uint32_t> seen = {0};
    for (std::size_t at = first; at < symbols.size(); ++at) {
      if (seen.insert(symbols[at].variable).second) {
        const std::uint64_t use = mixed(shape + 3, at - first);
        auto& uses = last_uses[symbols[at].variable];
        for (const std::uint64_t before : std::exchange(uses, {use, uses[0]})) {
          if (before != 0) {
            add(mixed(use, 4) + before);
          }
        }
      }
    }
    symbols.emplace_back();
    for (const std::size_t length : {short_run, long_run}) {
      for (std::size_t end = std::max(first + 1, length); end <= symbols.size(); ++end) {
        add(hash_of_run(std::span(symbols).subspan(end - length, length), length == long_run), 0);
      }
    }
    return digest->shapes.emplace_back(shape);
  }
};

void add_file(const Statements& all, std::size_t file, const Names& own_names, Digest& digest) {
  std::unordered_map<std::size_t, FunctionDigester> functions;
  std::vector<std::uint64_t> shapes(all.size());
  for (std::size_t at = 1; at < all.size(); ++at) {
    const Statement& statement = all[at];
    const Terms& terms = statement.terms;
    shapes[at] = shapes[statement.parent];
    if (terms.empty() || (statement.is_declaration && terms.size() == 1) ||
        (statement.is_dead && is_one_of(terms[0].text, {"using", "import", "from"}))) {
      continue;
    }
    const Extent extent{file, std::ranges::min(terms, {}, &Term::begin).begin,
                        std::ranges::max(terms, {}, &Term::end).end};
    if (statement.function == at) {
      digest.functions.emplace(digest.live.size(), extent);
    }
    (statement.is_dead ? digest.dead : digest.live).push_back(extent);
    if (!statement.is_dead) {
      auto& function =
          functions.try_emplace(statement.function, FunctionDigester{&digest}).first->second;
      shapes[at] = function.add_statement(terms, shapes[at], own_names);
    }
  }
}

}  // namespace

Digest digest_of(const CodeFiles& files, DeadCode dead_code) {
  std::vector<Statements> statements;
  Names own_names;
  for (const CodeFile& file : files) {
    Statements& all =
        statements.emplace_back(statements_of(terms_of(file.text, file.language), file.language));
    find_dead_code(all, file.language);
    for (Statement& statement : all) {
      statement.is_dead = statement.is_dead && dead_code == DeadCode::dropped;
      add_own_names(statement, own_names);
    }
  }
  Digest digest;
  for (std::size_t file = 0; file < files.size(); ++file) {
    add_file(statements[file], file, own_names, digest);
  }
  return digest;
}

}  // namespace grader::similar
