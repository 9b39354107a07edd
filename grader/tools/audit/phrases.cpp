#include <array>

#include "grader/feedback/catalogue.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::audit {

std::string doctest_of(const Counterexample& input) {
  std::string text;
  for (const std::string& line : input.imports) {
    text.append(">>> ").append(trim(line)).append("\n");
  }
  for (const auto& [source, want] : input.examples) {
    std::string_view prompt = ">>> ";
    for (const auto line : lines_of(source)) {
      text.append(prompt).append(line).append("\n");
      prompt = "... ";
    }
    for (const auto line : lines_of(want)) {
      text.append(trim(line).empty() ? "<BLANKLINE>" : line).append("\n");
    }
  }
  return text;
}

std::string instead_of(const Counterexample& input) {
  return input.stopped ? say(*input.stopped) : std::string(trim(input.got));
}

std::string reason_of(const MutantResult& equivalent) {
  return equivalent.equivalent ? equivalent.equivalent->reason : say({"audit.same_code"});
}

std::string description_of(const Stubs& stubs) {
  constexpr std::array keys = {"audit.shortcut.nothing", "audit.shortcut.constant",
                               "audit.shortcut.prints", "audit.shortcut.argument",
                               "audit.shortcut.echo"};
  constexpr std::size_t max_bytes = 60;
  std::vector<std::string> each;
  for (const auto& [function, stub] : stubs) {
    const std::string value = stub.kind == Stub::Kind::prints ? steps::repr(stub.text) : stub.text;
    each.push_back(say({keys.at(static_cast<std::size_t>(stub.kind)),
                        {{"function", function.empty() ? "main" : function},
                         {"value", abbreviate(value, max_bytes)}}}));
  }
  return each.empty() ? say({keys.front()}) : join(each, "; ");
}

}  // namespace grader::audit
