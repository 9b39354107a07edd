#include <fmt/format.h>

#include <cstdlib>

#include "grader/edits/mutations.hpp"
#include "grader/syntax/cpp/layout.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

using enum Edit::Kind;

struct Swap {
  std::string_view from;
  std::string_view to;
  Edit::Kind kind;
};

constexpr Swap binary_swaps[] = {  // NOLINT(modernize-avoid-c-arrays): the compiler counts them
    {"<", "<=", bound},         {"<", ">", comparison},   {"<=", "<", bound},
    {"<=", ">=", comparison},   {">", ">=", bound},       {">", "<", comparison},
    {">=", ">", bound},         {">=", "<=", comparison}, {"==", "!=", comparison},
    {"==", "<=", comparison},   {"==", ">=", comparison}, {"!=", "==", comparison},
    {"!=", "<", comparison},    {"!=", ">", comparison},  {"+", "-", arithmetic},
    {"-", "+", arithmetic},     {"*", "+", arithmetic},   {"*", "/", arithmetic},
    {"/", "*", arithmetic},     {"%", "/", arithmetic},   {"+=", "-=", arithmetic},
    {"+=", "=", arithmetic},    {"-=", "+=", arithmetic}, {"*=", "+=", arithmetic},
    {"/=", "*=", arithmetic},   {"%=", "/=", arithmetic}, {"&", "|", arithmetic},
    {"|", "&", arithmetic},     {"^", "|", arithmetic},   {"&=", "|=", arithmetic},
    {"|=", "&=", arithmetic},   {"^=", "|=", arithmetic}, {"<<=", ">>=", arithmetic},
    {">>=", "<<=", arithmetic}, {"&&", "||", logic},      {"||", "&&", logic},
    {"and", "or", logic},       {"or", "and", logic}};

/// Pairs that are swapped in both directions.
constexpr Swap opposites[] = {  // NOLINT(modernize-avoid-c-arrays)
    {"++", "--", arithmetic},
    {"true", "false", constant},
    {"break", "continue", opposite},
    {"min", "max", opposite},
    {"min_element", "max_element", opposite},
    {"front", "back", opposite},
    {"any_of", "all_of", opposite},
    {"lower_bound", "upper_bound", opposite},
    {"floor", "ceil", opposite},
    {"tolower", "toupper", opposite}};

void edit_operator(Edits& edits, std::size_t at) {
  const Syntax& code = edits.code;
  const auto op = code.text(at);
  const Span here{at, at + 1};
  for (const auto& [one, other, kind] : opposites) {
    const bool is_variable = kind == opposite && one != "break" && code.text(at + 1) != "(" &&
                             !code.is_template_arguments(at + 1);
    if ((op == one || op == other) && !is_variable) {
      edits.add(kind, here, std::string(op == one ? other : one));
    }
  }
  if (op == "!" || op == "not") {
    edits.add(negation, here, "");
  }
  if (!code.is_binary(at)) {
    if (op == "-") {
      edits.add(arithmetic, here, "");
    }
    return;
  }
  const bool joins_text = op.starts_with('+') && (code.text(at - 1).starts_with('"') ||
                                                  code.text(at + 1).starts_with('"'));
  for (const auto& [from, to, kind] : binary_swaps) {
    if (op == from && (!joins_text || to == "=")) {
      edits.add(kind, here, std::string(to));
    }
  }
  // Tell shifts from stream operators: a stream is not a number, and never reads into a literal.
  const auto is_number = [&](std::size_t operand) {
    return code.text(operand).find_first_of("0123456789") == 0;
  };
  if ((op == ">>" && is_number(at + 1)) || (op == "<<" && is_number(at - 1))) {
    edits.add(arithmetic, here, op == "<<" ? ">>" : "<<");
  }
  if (is_one_of(op, {"&&", "and", "||", "or"})) {
    const std::string neutral = edits.truth(op == "&&" || op == "and");
    edits.add(logic, code.left_operand(at), neutral);
    edits.add(logic, code.right_operand(at), neutral);
  }
}

/// Returns an integer plus and minus 1, in its own style. A real, of unknown scale, is doubled.
std::vector<std::string> neighbours_of(std::string number) {
  std::erase(number, '\'');
  const bool is_hex = number.starts_with("0x") || number.starts_with("0X");
  char* suffix = nullptr;
  if (!is_hex && number.find_first_of(".eE") != std::string::npos) {
    const double value = std::strtod(number.c_str(), &suffix);
    const std::string twice = fmt::format("{}", value == 0 ? 1 : value * 2);
    return {twice + (twice.find_first_of(".e") == std::string::npos ? ".0" : "") + suffix};
  }
  const auto value = number.starts_with("0b") ? std::strtoull(number.c_str() + 2, &suffix, 2)
                                              : std::strtoull(number.c_str(), &suffix, 0);
  const auto spelt = [&](auto each) {
    return is_hex ? fmt::format("0x{:X}{}", each, suffix) : fmt::format("{}{}", each, suffix);
  };
  return {spelt(value + 1), value == 0 ? "-" + spelt(1) : spelt(value - 1)};
}

bool is_label(const Edits& edits, std::string_view value) {
  for (std::size_t at = edits.definition.first; at < edits.definition.past; ++at) {
    if (edits.code.text(at) == "case" && edits.code.text(at + 1) == value) {
      return true;
    }
  }
  return false;
}

void edit_literal(Edits& edits, std::size_t at) {
  const std::string text(edits.code.text(at));
  const auto before = edits.code.text(at - 1);
  std::vector<std::string> others;
  if (text.ends_with('"')) {
    others = {text == R"("")" ? R"("x")" : R"("")"};
  } else if (text.starts_with('\'')) {
    others = {text == "'x'" ? "'y'" : "'x'"};
  } else {
    others = neighbours_of(text);
  }
  for (const std::string& other : others) {
    if (before != "case" || !is_label(edits, other)) {
      const bool would_join = other.starts_with('-') && before == "-";
      edits.add(constant, {at, at + 1}, would_join ? "(" + other + ")" : other);
    }
  }
}

/// Leaves out the first or the last item of a range, or counts one too many.
void edit_range(Edits& edits, std::size_t at) {
  const Syntax& code = edits.code;
  if (!is_one_of(code.text(at - 1), {".", "->"}) || code.text(at + 1) != "(" ||
      code.text(at + 2) != ")") {
    return;
  }
  const Span call{code.start_of_path(at), at + 3};
  const auto text = code.source_of(call);
  if (is_one_of(code.text(at), {"begin", "cbegin", "rbegin"})) {
    edits.add(bound, call, fmt::format("std::next({})", text));
  } else if (is_one_of(code.text(at), {"end", "cend", "rend"})) {
    edits.add(bound, call, fmt::format("std::prev({})", text));
  } else if (is_one_of(code.text(at), {"size", "length"})) {
    edits.add(bound, call, fmt::format("({} - 1)", text));
    edits.add(bound, call, fmt::format("({} + 1)", text));
  }
}

}  // namespace

bool is_diagnostic(const Syntax& code, std::size_t first) {
  const std::size_t name = first + (code.text(first) == "std" ? 2 : 0);
  return is_one_of(code.text(name), {"assert", "static_assert", "cerr", "clog"});
}

void edit_expressions(Edits& edits) {
  const Syntax& code = edits.code;
  for (std::size_t at = edits.definition.first; at < edits.definition.past; ++at) {
    if (is_diagnostic(code, at)) {
      at = code.find(";", {at, edits.definition.past});
    } else if (code.is(at, Token::Kind::literal)) {
      edit_literal(edits, at);
    } else {
      edit_operator(edits, at);
      edit_range(edits, at);
    }
  }
}

}  // namespace grader::audit
