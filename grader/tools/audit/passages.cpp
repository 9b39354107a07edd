#include "grader/tools/audit/passages.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::audit {

std::string paragraph(const Message& message, std::size_t indent) {
  return "\n" + wrapped(say(message), indent);
}

std::string sign(bool is_good, const Style& style) {
  return is_good ? style.good("✓") : style.bad("✗");
}

std::string heading(bool is_good, const Message& message, const Style& style) {
  return "\n" + sign(is_good, style) + wrapped(say(message), 2).substr(1);
}

std::string quoted_code(std::string_view code) {
  std::string lines;
  for (const auto line : lines_of(code)) {
    lines += "    " + printable_line(line) + "\n";
  }
  return lines;
}

std::string example_text(const Message& introduction, const Counterexample& input) {
  constexpr std::size_t max_bytes = 200;
  const std::string got = abbreviate(instead_of(input), max_bytes);
  const char* key = input.stopped ? "audit.stopped" : got.empty() ? "audit.silent" : "audit.got";
  return wrapped(say(introduction), 2) + quoted_code(doctest_of(input)) +
         wrapped(say({key, {{"got", got}}}), 2) +
         (input.may_be_forbidden ? wrapped(say({"smallest.unchecked"}), 2) : "");
}

}  // namespace grader::audit
