// The half of Corrector that edits expressions.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "grader/edits/corrector.hpp"
#include "grader/edits/mutations.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

constexpr auto common_confusions = std::to_array<Confusion>({{"< <= > >= == !=", 3},
                                                             {"+ - * / %", 4},
                                                             {"= += -= *= /=", 4},
                                                             {"+= |= ^= &=", 5},
                                                             {"& | ^ +", 5},
                                                             {"floor ceil round", 4}});

/// The binary operators, the loosest first.
constexpr auto precedences = std::to_array<std::string_view>(
    {"|| or", "&& and", "| ^ &", "== != < <= > >= in is", "<< >>", "+ -", "* / % //", "**"});
constexpr int additive = 6;

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

bool is_number(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

bool is_character(std::string_view text) {
  return text.size() == 3 && !is_name_letter(text.front());
}

bool is_assignment(std::string_view text) {
  return text.ends_with('=') && !is_one_of(text, {"==", "!=", "<=", ">="});
}

bool is_numeric(const Variable& variable) {
  return variable.type == Variable::integer || variable.type == Variable::real;
}

}  // namespace

void Corrector::condition(Span span) {
  for (std::size_t at = span.first; at < span.past; ++at) {
    if (code.text(at) == "=") {
      replace(at, "==", 0);
    }
  }
  expression(span);
  const bool is_one_term = past_operand(span.first, span) == span.past;
  const std::string text(code.source_of(span));
  replace(span, notation_.negation + (is_one_term ? text : "(" + text + ")"), is_one_term ? 3 : 6);
}

void Corrector::effect(Span span) {
  const std::size_t assignment = code.find("=", span);
  if (const std::size_t equality = code.find("==", span); equality < assignment) {
    replace(equality, "=", 0);
  }
  for (const char* offset : {" - 1", " + 1"}) {  // Nothing would use the changed value of a call.
    if (span.first < span.past && past_operand(span.first, span) == span.past) {
      seen_.emplace(code.end_of(span.past - 1), code.end_of(span.past - 1), offset);
    }
  }
  expression(span);
}

void Corrector::result(Span span) {
  const std::size_t value = span.first + (code.text(span.first) == "-" ? 1 : 0);
  if (span.past <= value + 1 || has_variable(span)) {
    if (const std::size_t assignment = code.find("=", span); assignment < span.past) {
      replace(assignment, "==", 0);
    }
    expression(span);
  }
}

void Corrector::expression(Span span) {
  mutations(span);
  for (std::size_t at = span.first; at < span.past; ++at) {
    const std::string_view text = code.text(at);
    if (text == "=" && is_one_of(code.text(at + 1), {"+", "-"}) &&
        code.end_of(at) == code.token(at + 1).offset) {
      replace({at, at + 2}, std::string(code.text(at + 1)) + "=", 0);
    }
    confusions(at);
    if (precedence(at) > 0) {
      terms(at, span);
    } else if (code.is(at, Token::Kind::literal)) {
      literal(at);
    } else if (code.is_word(at) && !notation_.reserves(text)) {
      name(at);
      off_by_one(at, span);
    } else if ((text == "(" || text == "[") && code.partner(at) < span.past) {
      brackets(at, span);
    }
  }
}

/// A mutation that `audit` makes in right code also undoes the opposite mistake.
void Corrector::mutations(Span span) {
  using enum audit::Edit::Kind;
  audit::Edits edits{code, span, notation_.truth};
  edit_expressions(edits);
  for (const audit::Edit& edit : edits.found) {
    const std::size_t at = code.index_at(edit.offset);
    const bool is_one_token = edit.length == code.text(at).size();
    if (edit.kind == constant && is_number(code.text(at))) {
      write_constant(at, edit.text, 2);
    } else if (edit.kind == negation) {
      replace_bytes(edit.offset, code.token(std::min(at + 1, code.size() - 1)).offset, "", 3);
    } else if (is_one_token && !code.is(at, Token::Kind::literal) &&
               (edit.kind != logic || precedence(at) > 0)) {
      replace(at, edit.text, edit.kind == bound ? 1 : 2);
    }
  }
}

void Corrector::confusions(std::size_t at) {
  if (code.is_word(at) ? variable_at(at) != nullptr : !code.is_binary(at)) {
    return;
  }
  const auto offer = [&](const Confusion& confusion) {
    if (is_among(code.text(at), confusion.words)) {
      for (const std::string_view other : split(confusion.words, ' ')) {
        replace(at, std::string(other), confusion.rarity);
      }
    }
  };
  std::ranges::for_each(notation_.confusions, offer);
  std::ranges::for_each(common_confusions, offer);
}

/// From 1 for the loosest binary operator. 0 for any other token.
int Corrector::precedence(std::size_t at) const {
  const std::string_view text = code.text(at);
  if (code.is_word(at) ? !notation_.reserves(text) : !code.is_binary(at)) {
    return 0;
  }
  const auto* found = std::ranges::find_if(
      precedences, [&](std::string_view level) { return is_among(text, level); });
  return found == precedences.end() ? 0 : static_cast<int>(found - precedences.begin()) + 1;
}

Span Corrector::left_term(std::size_t op, Span within) const {
  std::size_t first = op;
  while (first > within.first &&
         (code.partner(first - 1) < first - 1 || !ends_term(first - 1, op))) {
    first = std::max(code.partner(first - 1), within.first);
  }
  return {first, op};
}

Span Corrector::right_term(std::size_t op, Span within) const {
  std::size_t past = op + 1;
  while (past < within.past && (code.partner(past) > past || !ends_term(past, op))) {
    past = std::min(code.partner(past) + 1, within.past);
  }
  return {op + 1, past};
}

bool Corrector::ends_term(std::size_t at, std::size_t op) const {
  const std::string_view text = code.text(at);
  return (precedence(at) > 0 && precedence(at) <= precedence(op)) || is_assignment(text) ||
         (text == "not" && precedence(op) > 2) ||
         is_among(text, "( ) [ ] { } , ; ? : return yield if else for lambda");
}

void Corrector::terms(std::size_t op, Span within) {
  const Span left = left_term(op, within);
  const Span right = right_term(op, within);
  const std::string_view text = code.text(op);
  if (left.first == op || right.past == op + 1 || text == "is") {
    return;
  }
  if (text == "in") {
    swap(left, right, 5);
    return;
  }
  if (!is_among(text, "== != < <= > >=")) {
    const bool is_offset = precedence(op) == additive && is_number(code.text(op + 1));
    replace_bytes(code.end_of(op - 1), code.end_of(right.past - 1), "", is_offset ? 1 : 4);
    if (text != "<<" && text != ">>") {
      replace_bytes(code.token(left.first).offset, code.token(op + 1).offset, "", 5);
    }
  }
  if (is_among(text, "- / // % && and")) {
    swap(left, right, 5);
  } else if (text == "+" && !is_number(code.text(op + 1)) && !is_number(code.text(op - 1))) {
    swap(left, right, 7);  // The order matters for texts and lists.
  }
  if (precedence(op) == additive) {  // The sum should come before the product beside it.
    const auto enclose = [&](std::size_t first, std::size_t past) {
      replace({first, past}, fmt::format("({})", code.source_of({first, past})), 4);
    };
    if (const std::size_t past = past_operand(op + 1, within); past < right.past) {
      enclose(left.first, past);
    }
    for (std::size_t at = op - 1; at > left.first; at = std::min(at, code.partner(at)) - 1) {
      if (precedence(at) > additive) {
        enclose(at + 1, right.past);
        break;
      }
      if (code.partner(at) <= left.first) {
        break;
      }
    }
  }
}

void Corrector::swap(Span one, Span other, int rarity) {
  if (one.first < one.past && other.first < other.past) {
    const std::size_t gap = code.end_of(one.past - 1);
    replace({one.first, other.past},
            fmt::format("{}{}{}", code.source_of(other),
                        code.source().substr(gap, code.token(other.first).offset - gap),
                        code.source_of(one)),
            rarity);
  }
}

/// The index past the name or the bracket at `first`, and the calls, items and members after it.
std::size_t Corrector::past_operand(std::size_t first, Span within) const {
  std::size_t past = std::max(first, code.partner(first)) + 1;
  while (past < within.past) {
    if (is_one_of(code.text(past), {".", "->", "::"})) {
      past += 2;
    } else if (is_one_of(code.text(past), {"(", "["}) || code.is_template_arguments(past)) {
      past = std::max(past, code.partner(past)) + 1;
    } else {
      break;
    }
  }
  return std::min(past, within.past);
}

void Corrector::brackets(std::size_t open, Span within) {
  constexpr std::size_t max_arguments = 8;
  const std::size_t close = code.partner(open);
  std::vector<Span> arguments;
  for (std::size_t at = open + 1; at < close; at = arguments.back().past + 1) {
    arguments.push_back({at, code.find(",", {at, close})});
  }
  for (std::size_t i = 0; i < arguments.size() && arguments.size() <= max_arguments; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      swap(arguments[j], arguments[i], 4);
    }
  }
  if (arguments.size() != 1) {
    return;
  }
  if (code.text(open) == "[" && code.text(close + 1) == "[" &&
      code.partner(close + 1) < within.past) {
    swap(arguments.front(), {close + 2, code.partner(close + 1)}, 4);
  } else if (code.text(open) == "(" && open > within.first && code.is_word(open - 1) &&
             !notation_.reserves(code.text(open - 1)) && code.text(open - 2) != ".") {
    replace({std::max(code.start_of_path(open - 1), within.first), close + 1},
            std::string(code.source_of(arguments.front())), 6);
  }
}

void Corrector::name(std::size_t at) {
  if (is_one_of(code.text(at - 1), {".", "->"}) && code.text(at + 1) != "(") {
    for (const std::string& member : members_) {
      replace(at, member, 4);
    }
  }
  const Variable* variable = variable_at(at);
  if (variable == nullptr) {
    return;
  }
  for (const Variable* other : visible_at(at)) {
    const bool is_unknown = (variable->type.empty() || other->type.empty()) &&
                            variable->type != Variable::function &&
                            other->type != Variable::function;
    if (other->type == variable->type) {
      replace(at, other->name, 4);
    } else if (is_unknown || (is_numeric(*variable) && is_numeric(*other))) {
      replace(at, other->name, 6);
    }
  }
}

void Corrector::off_by_one(std::size_t first, Span within) {
  const std::size_t past = past_operand(first, within);
  const Variable* variable = variable_at(first);
  const bool is_plain = past == first + 1;
  const std::string_view before = first > within.first ? code.text(first - 1) : "";
  const std::string_view after = past < within.past ? code.text(past) : "";
  if ((is_plain && (variable == nullptr || !(is_numeric(*variable) || variable->type.empty()))) ||
      is_among(before, ". -> :: ++ -- >> new") || is_assignment(after) || after == "++" ||
      after == "--") {
    return;
  }
  const bool is_size = is_among(code.text(past - 3), "size length") || code.text(first) == "len";
  const int rarity = is_size ? 2 : is_plain ? 3 : 5;
  const bool has_offset = precedence(past) == additive && is_number(code.text(past + 1));
  for (const char* offset : {" - 1", " + 1"}) {
    if (precedence(past) < additive || after.empty()) {
      insert_after(past - 1, offset, rarity);
    }
    if (!has_offset && (precedence(past) > additive || precedence(first - 1) > additive)) {
      replace({first, past}, fmt::format("({}{})", code.source_of({first, past}), offset),
              rarity + 1);
    }
  }
  if (is_plain) {
    write_constant(first, "0", 6);
    write_constant(first, "1", 7);
  }
}

void Corrector::literal(std::size_t at) {
  const std::string text(code.text(at));
  for (const std::string& other : literals_) {
    if ((is_number(text) && is_number(other)) || (is_character(text) && is_character(other))) {
      write_constant(at, other, 5);
    }
  }
  if (is_character(text)) {
    for (const std::string_view ends : {"azA", "AZa", "09"}) {
      for (const char end : text[1] >= ends[0] && text[1] <= ends[1] ? ends : "") {
        write_constant(at, {text[0], end, text[2]}, 4);
      }
    }
  }
  if (text == "\"\"" || text == "\" \"" || text == "''" || text == "' '") {
    replace(at, text.size() == 2 ? std::string{text[0], ' ', text[0]} : std::string(2, text[0]), 5);
  }
  if (!is_number(text)) {
    return;
  }
  write_constant(at, "0", 4);
  write_constant(at, "1", 4);
  if (text.find_first_not_of("0123456789") == std::string::npos) {
    if (text.size() > 1 && text.ends_with('0')) {
      write_constant(at, text + "0", 5);
      write_constant(at, text.substr(0, text.size() - 1), 5);
    }
    if (code.text(at - 1) == "/" || code.text(at + 1) == "/") {
      replace(at, text + ".0", 3);
    }
  }
  if (precedence(at - 1) > additive && precedence(at + 1) < additive) {
    insert_after(at, " + 1", 4);
    insert_after(at, " - 1", 4);
  }
  if (code.text(at - 1) == "=" && precedence(at + 1) == 0) {
    for (const std::string& extreme : notation_.extremes) {
      replace(at, extreme, 6);
    }
  }
  for (const Variable* variable : visible_at(at)) {
    if (is_numeric(*variable) || variable->type.empty()) {
      replace(at, variable->name, 7);
    }
  }
}

void Corrector::write_constant(std::size_t at, const std::string& text, int rarity) {
  const std::size_t count = found_.size();
  replace(at, text, rarity);
  const std::size_t before = at - (code.text(at - 1) == "-" && !code.is_binary(at - 1) ? 2 : 1);
  const bool is_listed =
      is_one_of(code.text(before), {",", "{"}) ||
      (is_one_of(code.text(before), {"(", "["}) &&
       (!code.is_binary(before) || is_among(code.text(before - 1), "print append push_back")));
  const bool stands_alone = precedence(at + 1) == 0 || code.text(at + 1) == "<<";
  if (found_.size() > count && stands_alone &&
      (is_listed || is_among(code.text(before), "return yield = << ? : else"))) {
    found_.back().constant = is_character(text) ? text.substr(1, 1) : text;
  }
}

}  // namespace grader::repair
