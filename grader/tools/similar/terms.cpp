#include "grader/tools/similar/terms.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_map>

#include "grader/lang/support.hpp"
#include "grader/lang/token.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

using Kind = Term::Kind;

/// Replaces a word by its usual synonym. The text is empty for a word that is left out.
void respell(Term& term) {
  static const std::map<std::string_view, std::pair<std::string_view, Kind>> synonyms = {
      {"and", {"&&", Kind::symbol}},
      {"or", {"||", Kind::symbol}},
      {"not", {"!", Kind::symbol}},
      {"true", {"1", Kind::number}},
      {"True", {"1", Kind::number}},
      {"false", {"0", Kind::number}},
      {"False", {"0", Kind::number}},
      {"NULL", {"0", Kind::number}},
      {"nullptr", {"0", Kind::number}},
      {"None", {"0", Kind::number}},
      {"endl", {R"("\n")", Kind::text}},
      {"size_t", {"int", Kind::keyword}},
      {"const", {}},
      {"constexpr", {}},
      {"static", {}},
      {"inline", {}}};
  if (const auto found = synonyms.find(term.text); found != synonyms.end()) {
    std::tie(term.text, term.kind) = found->second;
  }
}

bool is_long_operator(std::string_view text) {
  return assigns(text) ||
         is_one_of(text, {"++", "--", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>"});
}

}  // namespace

Terms terms_of(std::string_view code, Language language) {
  std::unordered_map<std::string_view, Kind> words;
  Terms terms;
  for (const Token& token : language.support().tokens(code)) {
    Term term{token.text, Kind::symbol, token.starts_line ? token.start.column : 0,
              static_cast<std::uint32_t>(token.offset),
              static_cast<std::uint32_t>(token.offset + token.text.size())};
    if (token.kind == Token::Kind::word) {
      const auto [known, is_new] = words.try_emplace(token.text, Kind::name);
      if (is_new && language.support().reserves(token.text)) {
        known->second = Kind::keyword;
      }
      term.kind = known->second;
      respell(term);
    } else if (token.kind == Token::Kind::literal) {
      const bool is_number =
          std::isdigit(static_cast<unsigned char>(token.text[0])) != 0 || token.text[0] == '.';
      term.kind = is_number ? Kind::number : Kind::text;
    } else if (!terms.empty()) {
      Term& last = terms.back();
      if ((last.text == "std" && term.text == "::") || (last.text == "this" && term.text == "->")) {
        terms.pop_back();
        continue;
      }
      if (const auto both = code.substr(last.begin, term.end - last.begin);
          last.kind == Kind::symbol && last.end == term.begin && is_long_operator(both)) {
        last.text = both;
        last.end = term.end;
        continue;
      }
    }
    if (token.kind != Token::Kind::directive && !term.text.empty()) {
      terms.push_back(term);
    }
  }
  return terms;
}

int nesting_of(const Term& term) {
  const char first = term.kind == Kind::symbol ? term.text.front() : ' ';
  return static_cast<int>(first == '(' || first == '[' || first == '{') -
         static_cast<int>(first == ')' || first == ']' || first == '}');
}

bool assigns(std::string_view text) {
  return text.ends_with('=') && is_one_of(text, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
                                                 "^=", "<<=", ">>=", "//=", "**="});
}

std::vector<Terms> split_at(const Terms& terms, std::string_view separator) {
  std::vector<Terms> pieces(1);
  int depth = 0;
  for (const Term& term : terms) {
    depth += nesting_of(term);
    if (depth <= 0 && term.text == separator) {
      pieces.emplace_back();
    } else {
      pieces.back().push_back(term);
    }
  }
  return pieces;
}

std::vector<Terms> declarators_of(const Terms& statement) {
  if (statement.empty() || statement[0].kind == Kind::symbol ||
      is_one_of(statement[0].text,
                {"return", "delete", "throw", "goto", "case", "co_return", "co_yield"})) {
    return {};
  }
  std::size_t at = 0;
  for (std::ptrdiff_t angles = 0; at < statement.size(); ++at) {
    const Term& term = statement[at];
    if (term.text == "<" || (angles > 0 && is_one_of(term.text, {">", ">>"}))) {
      angles += term.text == "<" ? 1 : -std::ssize(term.text);
    } else if (angles <= 0 && term.kind != Kind::name && term.kind != Kind::keyword &&
               !is_one_of(term.text, {"::", "*", "&", "&&"})) {
      break;
    }
  }
  if (at < 2 || statement[at - 1].kind != Kind::name ||
      is_one_of(statement[at - 2].text, {"::", "<"}) ||
      !is_one_of(text_at(statement, at), {"", "=", ",", "[", "(", "{"})) {
    return {};
  }
  auto declarators =
      split_at({statement.begin() + static_cast<std::ptrdiff_t>(at) - 1, statement.end()}, ",");
  for (Terms& each : declarators) {
    each.erase(each.begin(), std::ranges::find(each, Kind::name, &Term::kind));
    if (each.size() == 4 && each[1].text != "[" && nesting_of(each[1]) > 0) {  // int x(0)
      each[1].text = "=";
      each[2].end = each[3].end;
      each.pop_back();
    }
  }
  return declarators;
}

void spell_as_update(Terms& statement) {
  static const std::map<std::string_view, std::string_view> updates = {
      {"+", "+="}, {"-", "-="}, {"*", "*="}, {"/", "/="}, {"%", "%="}, {"//", "//="}};
  if (is_one_of(text_at(statement, 0), {"++", "--"})) {
    std::rotate(statement.begin(), statement.begin() + 1, statement.end());
  }
  const auto sign = std::ranges::find_if(statement, assigns, &Term::text);
  const auto target = sign - statement.begin();
  if (sign == statement.end()) {
    if (target > 1 && is_one_of(statement.back().text, {"++", "--"})) {
      statement.back().text = updates.at(statement.back().text.substr(1));
      statement.push_back(statement.back().as("1", Kind::number));
    }
    return;
  }
  const auto value =
      std::find_if(sign + 1, statement.end(), [](const Term& term) { return term.text != "("; });
  if (sign->text == "=" && statement.end() - value > target + 1 &&
      updates.contains(value[target].text) &&
      std::ranges::equal(statement.begin(), sign, value, value + target, {}, &Term::text,
                         &Term::text)) {
    sign->text = updates.at(value[target].text);
    statement.erase(value, value + target + 1);
  }
}

}  // namespace grader::similar
