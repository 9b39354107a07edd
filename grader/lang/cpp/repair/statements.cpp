// Corrections of the statements in C and C++ that compiles.

#include <fmt/format.h>

#include <algorithm>

#include "grader/lang/cpp/repair/corrections.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

/// Changes each conversion in a call of `printf` or `scanf`, and adds a missing `&`.
void correct_format(Corrector& corrector, Span call) {
  const Syntax& code = corrector.code;
  const std::string_view format = code.text(call.first + 2);
  for (std::size_t at = format.find('%'); at != std::string_view::npos;
       at = format.find('%', at + 2)) {
    const std::size_t begin = format.find_first_not_of("0123456789.-+*", at + 1);
    const std::size_t last_letter = format.find_first_not_of("hlLz", begin);
    for (const char* conversion : {"d", "lld", "f", "lf", "c", "s"}) {
      if (last_letter != std::string_view::npos && is_name_letter(format[last_letter])) {
        const std::size_t offset = code.token(call.first + 2).offset;
        corrector.replace_bytes(offset + begin, offset + last_letter + 1, conversion, 3);
      }
    }
  }
  for (std::size_t at = call.first; at < call.past && code.text(call.first) == "scanf"; ++at) {
    if (code.text(at) == "," && code.is_word(at + 1)) {
      corrector.insert_before(at + 1, "&", 1);
    }
  }
}

void correct_statement(Corrector& corrector, Span whole, bool returns_value) {
  const Syntax& code = corrector.code;
  const Span inside{whole.first, whole.past - 1};
  const std::string text(code.source_of(inside));
  const bool is_in_block = is_one_of(code.text(whole.first - 1), {";", "{", "}", ":"});
  if (is_in_block) {
    corrector.remove_statement(whole, 4);
  } else {
    corrector.replace(whole, ";", 5);
  }
  if (code.text(whole.first) == "return") {
    corrector.result({inside.first + 1, inside.past});
    return;
  }
  corrector.effect(inside);
  if (returns_value && !is_one_of(text, {"break", "continue"})) {
    const bool is_last = is_one_of(code.text(whole.past), {"}", "else"});
    if (!code.has("=", inside) && !code.has("<<", inside)) {
      corrector.insert_before(whole.first, "return ", is_last ? 3 : 6);
    }
  }
  if (is_in_block && is_one_of(code.text(whole.past), {"case", "default", "}"})) {
    corrector.insert_after(inside.past, " break;", code.text(whole.past) == "}" ? 6 : 1);
  }
  if (is_one_of(code.text(inside.first), {"printf", "scanf"})) {
    correct_format(corrector, inside);
  }
}

/// Turns a loop's `i` into `i++` or `i--`, and those into `i += 2` and `i -= 2`.
void correct_stride(Corrector& corrector, Span step) {
  const Syntax& code = corrector.code;
  const std::size_t name = code.is_word(step.first) ? step.first : step.first + 1;
  const std::string_view op = code.text(name == step.first ? name + 1 : step.first);
  if (step.past == step.first + 2 && is_one_of(op, {"++", "--"})) {
    corrector.replace(step, fmt::format("{} {}= 2", code.text(name), op.front()), 5);
  } else if (step.past == step.first + 1) {
    corrector.insert_after(name, "++", 0);
    corrector.insert_after(name, "--", 1);
  }
}

/// Corrections of which statements an `if` or a loop controls.
void correct_branch(Corrector& corrector, std::size_t keyword) {
  const Syntax& code = corrector.code;
  const std::size_t close = code.partner(keyword + 1);
  const std::size_t body = close + 1;
  if (body >= code.size()) {
    return;
  }
  const bool ends_do = code.text(code.partner(keyword - 1) - 1) == "do";
  if (code.text(body) == ";" && !ends_do) {
    corrector.replace(body, "", 0);
  } else if (code.text(body) != "{" && code.token(body).starts_line) {
    std::size_t past = code.find(";", {body, code.size()}) + 1;
    const std::size_t alone = past;
    while (past < code.size() && code.is_word(past) && code.text(past) != "else" &&
           code.token(past).start.column == code.token(body).start.column &&
           code.token(body).start.column > code.token(keyword).start.column) {
      past = code.find(";", {past, code.size()}) + 1;
    }
    if (past > alone && past <= code.size()) {  // The indentation shows that braces were meant.
      const std::size_t begin = code.end_of(close);
      const std::size_t end = code.end_of(past - 1);
      corrector.replace_bytes(begin, end,
                              fmt::format(" {{{} }}", code.source().substr(begin, end - begin)), 1);
    }
  }
  if (code.text(keyword) == "if" && code.text(keyword - 1) == "else") {
    corrector.replace({keyword - 1, keyword + 1}, "if", last + 2);
  } else if (code.text(keyword) == "if") {
    corrector.replace(keyword, "while", last + 3);
  }
}

}  // namespace

Span head_of(const Syntax& code, const Item& function) {
  return code.span_of(function.begin_offset, function.body->offset);
}

Span result_of(const Syntax& code, const Item& function) {
  const Span head = head_of(code, function);
  Span type{head.first, std::max(head.first, code.start_of_path(code.find("(", head) - 1))};
  while (is_one_of(code.text(type.first), {"static", "inline", "virtual"})) {
    ++type.first;
  }
  return type;
}

Notation gcc_notation(const audit::Truth& truth) {
  return {.truth = truth,
          .negation = "!",
          .extremes = {"INT_MIN", "INT_MAX"},
          .confusions = {{"& &&", 3},
                         {"| ||", 3},
                         {"<<= >>= = /=", 6},
                         {"INT_MIN INT_MAX", 2},
                         {"begin end", 5},
                         {"push_back push_front", 3},
                         {"pop_back pop_front", 3},
                         {"greater less", 3},
                         {"isupper islower isalpha isdigit isalnum", 4},
                         {"find rfind", 4}},
          .reserves = is_keyword};
}

std::vector<Variable> outer_variables(const Syntax& code, const std::vector<Item>& items) {
  std::vector<Variable> variables;
  for (const Item& item : items) {
    if (item.kind == Item::Kind::function && item.name != "main") {
      variables.push_back({item.name, Variable::function, {0, code.size()}});
    } else if (item.kind == Item::Kind::other) {
      std::ranges::move(variables_in(code, code.span_of(item.begin_offset, item.end_offset)),
                        std::back_inserter(variables));
    }
  }
  return variables;
}

FunctionBody enter_function(Corrector& corrector, const Item& function,
                            std::vector<Variable> outer) {
  const Syntax& code = corrector.code;
  FunctionBody body(code, head_of(code, function),
                    code.span_of(function.body->offset, function.end_offset));
  corrector.variables = std::move(outer);
  std::ranges::copy(body.variables, std::back_inserter(corrector.variables));
  return body;
}

void correct_logic(Corrector& corrector, const Item& function, const FunctionBody& body,
                   std::size_t file, std::vector<PlacedSite>& sites) {
  const Syntax& code = corrector.code;
  const bool returns_value = code.source_of(result_of(code, function)) != "void";
  const bool can_switch = !code.has("constexpr", head_of(code, function));
  for (const auto& [kind, span, variable] : body.sites) {
    if (can_switch) {
      corrector.site = sites.size();
      sites.push_back(
          {kind, file, code.token(span.first).offset, code.end_of(span.past - 1), variable});
    }
    if (kind == Site::Kind::statement) {
      correct_statement(corrector, span, returns_value && function.name != "main");
    } else if (kind == Site::Kind::condition) {
      corrector.condition(span);
    } else if (kind == Site::Kind::effect) {
      corrector.effect(span);
      correct_stride(corrector, span);
    } else {
      corrector.expression(span);
    }
    for (std::size_t at = span.first + 1; at < span.past; ++at) {
      if (code.text(at) == "/" && !code.is(at + 1, Token::Kind::literal)) {
        corrector.insert_before(at + 1, "(double)", 3);
      } else if (code.text(at) == "*" && code.is_binary(at)) {
        corrector.insert_after(at, " 1LL *", 6);
      }
    }
  }
  corrector.site.reset();
  for (const std::size_t keyword : body.branches) {
    correct_branch(corrector, keyword);
  }
  corrector.added_rarity = last - 2;
  for (const Span span : body.constants) {
    corrector.expression(span);
  }
  corrector.added_rarity = 0;
}

}  // namespace grader::repair
