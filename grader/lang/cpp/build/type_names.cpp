#include "grader/lang/cpp/build/type_names.hpp"

#include <string_view>

namespace grader {
namespace {

constexpr auto nowhere = std::string::npos;

void replace_all(std::string& text, std::string_view old, std::string_view with) {
  for (auto at = text.find(old); at != nowhere; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
}

/// Replaces each `opening...>`, where `opening` ends with `<`, by `rewrite` of the text inside.
void rewrite_templates(std::string& text, std::string_view opening, const auto& rewrite) {
  for (auto at = text.rfind(opening); at != nowhere;
       at = at == 0 ? nowhere : text.rfind(opening, at - 1)) {
    const std::size_t inside = at + opening.size();
    std::size_t end = inside;
    int depth = 1;
    for (; end < text.size() && depth > 0; ++end) {
      depth += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
    }
    if (depth == 0) {
      text.replace(at, end - at, rewrite(text.substr(inside, end - 1 - inside)));
    }
  }
}

/// Shortens `'A' {aka 'B'}` to B if A is one of the library's internal names, and otherwise to A.
void choose_aliases(std::string& text) {
  constexpr std::string_view aka = "' {aka '";
  for (auto at = text.find(aka); at != nowhere && at > 0; at = text.find(aka)) {
    const std::size_t start = text.rfind('\'', at - 1);
    const std::size_t end = text.find("'}", at + aka.size());
    if (start == nowhere || end == nowhere) {
      return;
    }
    const std::string alias = text.substr(start + 1, at - start - 1);
    const bool is_inner = alias.find("__") != nowhere || alias.ends_with("_type");
    const std::string meaning = text.substr(at + aka.size(), end - at - aka.size());
    text.replace(start + 1, end + 1 - start, (is_inner ? meaning : alias) + "'");
  }
}

}  // namespace

std::string with_short_types(std::string message) {
  replace_all(message, "__cxx11::", "");
  replace_all(message, "[abi:cxx11]", "");
  choose_aliases(message);
  if (const auto with = message.find(" [with _"); with != nowhere) {
    message.erase(with, message.find('\'', with) - with);
  }
  for (const auto* by_default : {", std::allocator<", ", std::char_traits<", ", std::less<",
                                 ", std::hash<", ", std::equal_to<", ", std::default_delete<"}) {
    rewrite_templates(message, by_default, [](const std::string&) { return ""; });
  }
  for (const std::string_view spaced : {"> >", "> >", "char >", "int >", "double >", "bool >"}) {
    replace_all(message, spaced, std::string(spaced.substr(0, spaced.size() - 2)) + ">");
  }
  for (const std::string name : {"string", "string_view", "ostream", "istream"}) {
    replace_all(message, "std::basic_" + name + "<char>", "std::" + name);
  }
  rewrite_templates(message, "__gnu_cxx::__normal_iterator<", [](const std::string& inside) {
    const std::size_t comma = inside.find("*, ");
    return inside.substr(comma == nowhere ? 0 : comma + 3) +
           (inside.starts_with("const ") ? "::const_iterator" : "::iterator");
  });
  // The binding passes this type to a template that accepts any type.
  rewrite_templates(message, "__grader::Flexible<", [](const std::string&) { return "auto"; });
  replace_all(message, "__grader::", "");
  return message;
}

}  // namespace grader
