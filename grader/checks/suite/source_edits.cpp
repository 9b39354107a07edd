#include "grader/checks/suite/source_edits.hpp"

#include "grader/checks/suite/frameworks.hpp"

namespace grader::suites {

std::string with_includes(
    std::string_view text,
    const std::function<std::optional<std::string>(const Include&)>& redirect) {
  std::string changed;
  std::size_t copied = 0;
  for (const Include& include : includes_in(text)) {
    if (const auto file = redirect(include)) {
      changed.append(text, copied, include.begin - copied);
      changed += file->empty() ? "" : "#include \"" + *file + '"';
      copied = include.end;
    }
  }
  return changed.append(text, copied);
}

std::string without(std::string text, const std::function<bool(const Item&)>& is_unwanted) {
  for (const Item& item : outline(text)) {
    if (!item.unbalanced && is_unwanted(item)) {
      for (std::size_t at = item.begin_offset; at < item.end_offset; ++at) {
        text[at] = text[at] == '\n' ? '\n' : ' ';
      }
    }
  }
  return text;
}

std::string without_other_instances(const std::string& text, const std::string& kept) {
  return without(text, [&](const Item& item) {
    if (item.name != "INSTANTIATE_TEST_SUITE_P" && item.name != "INSTANTIATE_TEST_CASE_P") {
      return false;
    }
    const TokenList call(tokenize(item.text_in(text)));
    return kept != (call.text(2) == ","
                        ? std::string(call.text(3))
                        : std::string(call.text(2)) + "/" + std::string(call.text(4)));
  });
}

bool is_test(const Item& item) {
  return item.body && defines_test(item.name);
}

bool has_tests(std::string_view text) {
  const TokenList code(tokenize(text));
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (defines_test(code.text(at)) && code.text(at + 1) == "(") {
      return true;
    }
  }
  return false;
}

}  // namespace grader::suites
