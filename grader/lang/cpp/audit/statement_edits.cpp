#include <fmt/format.h>

#include <algorithm>

#include "grader/edits/mutations.hpp"
#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

using enum Edit::Kind;

/// Such a condition needs no negation: the edit that turns `==` into `!=` already negates it.
bool is_lone_equality(const Syntax& code, Span condition) {
  const auto has = [&](std::string_view op) { return code.find(op, condition) < condition.past; };
  return (has("==") || has("!=")) && !has("&&") && !has("||") && !has("and") && !has("or");
}

void edit_choice(Edits& edits, Span condition) {
  const Syntax& code = edits.code;
  edits.add(branch, condition, edits.truth(false));
  edits.add(branch, condition, edits.truth(true));
  if (!is_lone_equality(code, condition) && code.text(condition.first) != "!") {
    edits.add(negation, condition, fmt::format("!({})", code.source_of(condition)));
  }
}

/// Adds edits that make a loop never run, or run only once.
void edit_loop(Edits& edits, Span condition, std::size_t body) {
  const Syntax& code = edits.code;
  if (condition.first < condition.past) {
    edits.add(branch, condition, edits.truth(false));
  }
  if (code.text(body) == "{") {
    edits.add(branch, {code.partner(body), code.partner(body)}, "break; ");
  }
}

/// Edits the code in the parentheses of an `if`, a `while` or a `for`.
void edit_header(Edits& edits, std::string_view keyword, Span header) {
  const Syntax& code = edits.code;
  const std::size_t semicolon = code.find(";", header);
  const Span rest{std::min(semicolon + 1, header.past), header.past};
  if (keyword == "if") {
    edit_choice(edits, semicolon == header.past ? header : rest);
  } else if (keyword == "while") {
    edit_loop(edits, header, header.past + 1);
  } else if (keyword == "for") {
    edit_loop(edits, {rest.first, code.find(";", rest)}, header.past + 1);
  }
}

/// The tokens from a `case` up to the next label, or to the end of its `switch`.
Span arm_at(const Syntax& code, std::size_t label) {
  std::size_t past = label + 1;
  while (!is_one_of(code.text(past), {"case", "default", "}", ""})) {
    past = std::max(past, code.partner(past)) + 1;
  }
  return {label, past};
}

bool can_be_dropped(const Edits& edits, Span whole) {
  const Syntax& code = edits.code;
  if (code.text(whole.first) == "return" && code.text(whole.first + 1) != ";") {
    // Keep the last `return`: a function that ends without its value has undefined behaviour.
    const bool ends_lambda =
        code.text(whole.past) == "}" && is_one_of(code.text(whole.past + 1), {";", ")", ","});
    return !ends_lambda && code.has("return", {whole.past, edits.definition.past});
  }
  return !code.is_declaration(whole.first) && !is_diagnostic(code, whole.first);
}

void edit_block(Edits& edits, Span block);

void edit_plain_statement(Edits& edits, Span whole) {
  const Syntax& code = edits.code;
  if (can_be_dropped(edits, whole)) {
    const bool is_in_block = is_one_of(code.text(whole.first - 1), {";", "{", "}"});
    edits.add(statement, whole, is_in_block ? "" : ";");
  }
  for (std::size_t at = whole.first; at < whole.past; ++at) {
    if (const Span inside{at, code.partner(at)}; code.text(at) == "{" && code.has(";", inside)) {
      edit_block(edits, inside);  // The body of a lambda.
      at = inside.past;
    }
  }
}

/// Nesting makes no difference to any edit, so the statements are read as one flat list.
void edit_block(Edits& edits, Span block) {
  const Syntax& code = edits.code;
  for (std::size_t at = block.first; at < block.past; ++at) {
    const auto word = code.text(at);
    if (is_one_of(word, {"if", "while", "for", "switch", "catch"})) {
      const std::size_t open = code.find("(", {at, block.past});
      at = std::max(open, code.partner(open));
      edit_header(edits, word, {std::min(open + 1, at), at});
    } else if (word == "case" || word == "default") {
      if (word == "case") {
        edits.add(branch, arm_at(code, at), "");
      }
      at = code.find(":", {at, block.past});
    } else if (!is_one_of(word, {"{", "}", ";", "else", "do", "try"}) &&
               !code.is(at, Token::Kind::directive)) {
      const std::size_t end = code.find(";", {at, block.past});
      if (end < block.past) {
        edit_plain_statement(edits, {at, end + 1});
      }
      at = end;
    }
  }
}

}  // namespace

void edit_statements(Edits& edits) {
  const Syntax& code = edits.code;
  const std::size_t close = edits.definition.past - 1;
  edit_block(edits, {code.partner(close), close});
  for (std::size_t at = edits.definition.first; at < close; ++at) {
    if (is_diagnostic(code, at)) {
      at = code.find(";", {at, close});
    } else if (code.text(at) == "?") {
      edit_choice(edits, code.left_operand(at));
    }
  }
}

}  // namespace grader::audit
