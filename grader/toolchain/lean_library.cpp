#include "grader/toolchain/lean_library.hpp"

#include <vector>

#include "grader/util/cpp_tokens.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The namespaces whose members are found in `std`. An inline one is reopened without that word.
class OuterScopes {
 public:
  /// Whether the brace after `head` opens one of them, or an `extern "C"` block.
  bool are_opened_by(const std::vector<std::string_view>& head) {
    if (head.size() >= 3 && head[0] == "inline" && head[1] == "namespace") {
      names_.insert(head[2]);
      return true;
    }
    return head.size() >= 2 && ((head[0] == "namespace" && names_.contains(head[1])) ||
                                (head[0] == "extern" && head.size() == 2));
  }

 private:
  std::set<std::string_view> names_ = {"std"};
};

/// A line at a time, since all of the library's tokens would take 100 MB.
void for_each_token(std::string_view preprocessed, const auto& visit) {
  for (const std::string_view line : lines_of(preprocessed)) {
    for (const Token& token : tokenize(line)) {
      visit(token);
    }
  }
}

}  // namespace

std::string lean_guards(std::string_view library) {
  // <cmath> brings <limits> only for the special functions, but many files rely on it.
  std::string text = "#include <limits>\n#define _GLIBCXX_BITS_SPECFUN_H 1\n";
  if (library != whole_library) {
    return text;
  }
  for (const char* header :
       {"ANY", "ATOMIC", "BARRIER", "CODECVT", "CONDITION_VARIABLE", "FILESYSTEM", "FUTURE",
        "LATCH", "MEMORY_RESOURCE", "MUTEX", "REGEX", "SEMAPHORE", "SHARED_MUTEX", "STOP_TOKEN",
        "SYNCSTREAM", "THREAD", "VALARRAY"}) {
    text.append("#define _GLIBCXX_").append(header).append(" 1\n");
  }
  // From GCC 13 on, <chrono> needs these two.
  return text +
         "#if __GNUC__ < 13\n#define _GLIBCXX_LOCALE 1\n#define _GLIBCXX_VARIANT 1\n#endif\n";
}

std::set<std::string> all_names(std::string_view preprocessed) {
  std::set<std::string> names;
  for_each_token(preprocessed, [&](const Token& token) {
    if (token.kind == Token::Kind::word) {
      names.emplace(token.text);
    } else if (token.kind == Token::Kind::directive) {
      names.insert(parse_directive(token.text).subject);
    }
  });
  return names;
}

std::set<std::string> outer_names(std::string_view preprocessed) {
  std::set<std::string> names;
  OuterScopes scopes;
  std::vector<std::string_view> head;  // Of the declaration in progress.
  int depth = 0;                       // Of braces within an outer scope.
  for_each_token(preprocessed, [&](const Token& token) {
    if (token.kind == Token::Kind::directive) {
      names.insert(parse_directive(token.text).subject);
    } else if (token.text == "{" || token.text == "}" || token.text == ";") {
      depth += token.text == "{" && !scopes.are_opened_by(head) ? 1 : 0;
      depth -= token.text == "}" && depth > 0 ? 1 : 0;
      head.clear();
    } else if (depth == 0) {
      const bool is_member = !head.empty() && head.back() == "::" && head.front() != "using";
      if (token.kind == Token::Kind::word && !is_member) {
        names.emplace(token.text);
      }
      head.push_back(token.text);
    }
  });
  return names;
}

std::set<std::string> words_in(std::string_view source) {
  std::set<std::string> words;
  const auto add_words = [&](const std::vector<Token>& tokens) {
    std::string_view previous;
    for (const Token& token : tokens) {
      if (token.kind == Token::Kind::word && previous != "." && previous != "->") {
        words.emplace(token.text);
      }
      previous = token.text;
    }
  };
  const auto tokens = tokenize(source);
  add_words(tokens);
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::directive) {
      add_words(tokenize(token.text.substr(1)));
    }
  }
  return words;
}

}  // namespace grader
