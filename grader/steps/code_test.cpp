#include "grader/steps/code.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace grader::steps {
namespace {

std::string complaint(const std::string& code) {
  try {
    parse_code(nlohmann::json::parse(code));
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

std::string complaint_about_expression(const std::string& expression) {
  return complaint(R"([["show", )" + expression + "]]");
}

TEST(Code, ListsEachCalleeOnce) {
  const Code code = parse_code(R"([["show", ["call", ["student", "ex", "f"],
      [["given", "C"], ["student", "ex", "f"], ["builtin", "len"]], {}]]])"_json);
  EXPECT_THAT(code.callees, testing::ElementsAre(Callee{"ex", "f"}, Callee{"", "C"}));
}

TEST(Code, RefusesBadStatementsWithTheCause) {
  for (const auto& [code, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{}", "expected an array of statements, not object"},
           {"[[]]", "each statement must be an array that starts with its kind"},
           {R"([["while"]])", R"(unknown statement "while")"},
           {R"([["show"]])", R"("show" takes 1 operand(s), not 0)"},
           {R"([["if", ["value", 1], [["break"]], []]])", R"("break" is outside a loop)"},
           {R"([["assign", [], ["value", 1]]])", "an array of targets needs at least 1"},
           {R"([["assign", [["value", 1]], ["value", 1]]])", R"(unknown target "value")"},
           {R"([["augment", ["tuple", []], "+", ["value", 1]]])",
            R"(a tuple cannot be the target of "augment")"},
       }) {
    EXPECT_EQ(complaint(code), cause);
  }
}

TEST(Code, RefusesBadExpressionsWithTheCause) {
  for (const auto& [expression, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"(["builtin", "eval"])", R"(unknown builtin "eval")"},
           {R"(["name", 3])", "a name must be a string that is not empty"},
           {R"(["binary", "<", ["value", 1], ["value", 1]])", R"(unknown operator "<")"},
           {R"(["compare", ["value", 1], [["=="]]])", "expected [operator, expression]"},
           {R"(["and", []])", "an array of expressions needs at least 1"},
           {R"(["value", {"tuple": 1}])", "a tuple, set or dict needs an array of items"},
           {R"(["comprehension", "tuple", ["value", 1], []])", R"(unknown comprehension "tuple")"},
           {R"(["call", ["builtin", "print"], [], {"file": ["value", 1]}])",
            R"(unknown keyword "file")"},
           {R"(["call", ["given", "f"], [], {"key": ["value", 1]}])",
            "only builtins take keywords"},
       }) {
    EXPECT_EQ(complaint_about_expression(expression), cause);
  }
}

TEST(Code, RefusesDeepNesting) {
  std::string opening;
  for (int level = 0; level < 5000; ++level) {
    opening += R"(["unary", "-", )";
  }
  EXPECT_EQ(complaint_about_expression(opening + R"(["value", 1])" + std::string(5000, ']')),
            "the code is nested more than 150 deep");
}

}  // namespace
}  // namespace grader::steps
