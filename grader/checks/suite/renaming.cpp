#include "grader/checks/suite/renaming.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <functional>

#include "grader/checks/suite/source_edits.hpp"
#include "grader/lang/support.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

using WordTest = std::function<bool(const TokenList& code, std::size_t at)>;

/// Also looks inside macros and conditions.
std::string renamed(std::string_view text, const WordTest& is_renamed) {
  const TokenList code(tokenize(text));
  std::string changed;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const Token& token = code.token(at);
    const std::string directive = directive_of(token).name;
    changed.append(text, copied, token.offset - copied);
    copied = token.offset + token.text.size();
    if (!directive.empty() && directive != "include") {
      changed.append("#").append(renamed(token.text.substr(1), is_renamed));
    } else {
      changed.append(token.text)
          .append(code.is_word(at) && is_renamed(code, at) ? rename_suffix : "");
    }
  }
  return changed.append(text, copied);
}

/// The names in some files, by how they are declared. One name may be in several sets.
struct DeclaredNames {
  Names defined;     ///< Outside any class.
  Names prototypes;  ///< Also friends, `extern` variables and macros: all that is not `defined`.
  Names members;

  explicit DeclaredNames(const std::vector<SourceFile>& files) {
    for (const SourceFile& file : files) {
      for (const Item& item : outline(file.text)) {
        add(item, item.text_in(file.text));
      }
    }
  }

  bool has_outer(const std::string& name) const {
    return defined.contains(name) || prototypes.contains(name);
  }

 private:
  void add(const Item& item, std::string_view text) {
    const std::vector<std::string> words = words_of(text);
    const auto place = [&](const char* word) { return std::ranges::find(words, word); };
    if (item.kind == Item::Kind::directive) {
      prototypes.insert(item.name == "define" ? parse_directive(text).subject : "");
    } else if (!item.owner.empty() && place("friend") == words.end()) {
      members.insert(item.name == item.owner ? "" : item.name);
    } else if (words.empty() || words.front() == item.name || item.name.starts_with("operator") ||
               (place("template") == words.begin() && place(">") == words.begin() + 2)) {
      return;  // A macro's call, an operator and a specialisation bring no name of their own.
    } else if (place("enum") < place("{") && item.kind == Item::Kind::other) {
      for (auto word = place("enum") + 1; word != words.end(); ++word) {
        const bool is_unscoped = place("class") == words.end() && place("struct") == words.end();
        if (word < place("{") || (is_unscoped && is_one_of(*(word - 1), {"{", ","}))) {
          defined.insert(*word);
        }
      }
    } else {
      const bool only_declares =
          item.kind == Item::Kind::other &&
          (place("(") < std::min(place("="), place("{")) || words.size() == 3 ||
           is_one_of(words.front(), {"extern", "friend"}));
      const bool is_variable = words.size() == 3 && !is_one_of(words.front(), {"class", "struct"});
      (only_declares && !is_variable ? prototypes : defined).insert(item.name);
    }
  }
};

}  // namespace

std::string with_original_names(std::string text) {
  boost::replace_all(text, rename_suffix, "");
  return text;
}

Names outer_names_in(const std::vector<SourceFile>& files) {
  DeclaredNames names(files);
  names.defined.merge(names.prototypes);
  return std::move(names.defined);
}

Names helpers_of(const std::vector<SourceFile>& suite, const std::vector<SourceFile>& reference,
                 const std::vector<SourceFile>& given) {
  std::vector<SourceFile> visible = given;
  std::ranges::copy_if(reference, std::back_inserter(visible), [&](const SourceFile& file) {
    const auto includes_it = [&](const SourceFile& other) {
      return other.text.find(file.name + '"') != std::string::npos;
    };
    return !language_of_source(file.name) || std::ranges::any_of(suite, includes_it) ||
           std::ranges::any_of(reference, includes_it);
  });
  const DeclaredNames own(suite);
  const DeclaredNames shared(visible);
  const DeclaredNames linked(reference);
  Names helpers = own.defined;
  std::erase_if(helpers, [&](const std::string& name) {
    const bool may_be_linked = linked.prototypes.contains(name) ||
                               (own.prototypes.contains(name) && linked.has_outer(name));
    return name.empty() || !is_name_letter(name.front()) || is_keyword(name) || name == "main" ||
           own.members.contains(name) || shared.has_outer(name) || may_be_linked;
  });
  return helpers;
}

void rename_helpers(std::vector<SourceFile>& suite, const Names& helpers) {
  Names own_scopes;
  for (const SourceFile& file : suite) {
    const TokenList code(tokenize(file.text));
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (code.text(at) == "namespace" && code.text(at + 2) == "{" && code.text(at + 1) != "std") {
        own_scopes.emplace(code.text(at + 1));
      }
    }
  }
  const auto is_helper = [&](const TokenList& code, std::size_t at) {
    const std::string scope(code.text(at - 2));
    const bool is_qualified =
        code.text(at - 1) == "::" && (scope == ">" || (code.is_word(at - 2) && !is_keyword(scope)));
    return helpers.contains(std::string(code.text(at))) &&
           !is_one_of(code.text(at - 1), {".", "->"}) &&
           (!is_qualified || own_scopes.contains(scope) || scope == code.text(at));
  };
  for (SourceFile& file : suite) {
    file.text = helpers.empty() ? file.text : renamed(file.text, is_helper);
  }
}

bool needs_name(const std::string& scope, const std::vector<SourceFile>& reference,
                const std::vector<SourceFile>& given) {
  const auto is_in_reference = [&](const SourceFile& file) {
    const std::string code =
        without(file.text, [](const Item& item) { return is_main(item) || is_test(item); });
    return with_own_names(code, {scope}) != code;
  };
  const auto has_other_use = [&](const SourceFile& file) {
    return file.text != renamed(file.text, [&](const TokenList& code, std::size_t at) {
             return code.text(at) == scope && code.text(at + 1) != "::" &&
                    code.text(at - 1) != "namespace";
           });
  };
  return std::ranges::any_of(reference, is_in_reference) ||
         std::ranges::any_of(given, has_other_use);
}

std::string with_own_names(std::string_view text, const Names& names) {
  return renamed(text, [&](const TokenList& code, std::size_t at) {
    return names.contains(std::string(code.text(at)));
  });
}

}  // namespace grader::suites
