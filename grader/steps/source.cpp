#include "grader/steps/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "grader/steps/budget.hpp"
#include "grader/steps/calls.hpp"
#include "grader/steps/source_tokens.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::steps {
namespace {

using Json = nlohmann::json;
using Kind = SourceToken::Kind;
using Tokens = std::vector<SourceToken>;

template <class... Operands>
Json node(Operands&&... operands) {
  Json made = Json::array();
  (made.push_back(std::forward<Operands>(operands)), ...);
  return made;
}

bool is_symbol(const SourceToken& token, std::string_view symbol) {
  return token.kind == Kind::symbol && token.text == symbol;
}

std::set<std::string> loop_variables(const Tokens& tokens) {
  std::set<std::string> names;
  bool is_target = false;
  for (const SourceToken& token : tokens) {
    is_target = is_symbol(token, "for") || (is_target && !is_symbol(token, "in"));
    if (is_target && token.kind == Kind::name) {
      names.insert(token.text);
    }
  }
  return names;
}

/// Turns a list or tuple of constants into a single constant, which keeps case files short.
Json display(const std::string& kind, Json items) {
  if (kind == "set" ||
      !std::ranges::all_of(items, [](const Json& item) { return item[0] == "value"; })) {
    return node(kind, std::move(items));
  }
  Json values = Json::array();
  for (Json& item : items) {
    values.push_back(std::move(item[1]));
  }
  return node("value", kind == "list" ? std::move(values) : Json{{"tuple", std::move(values)}});
}

/// Recursive descent, with a function for each level of Python's precedence.
class Translator {
 public:
  Translator(std::string_view source, const Vocabulary& vocabulary)
      : source_(source),
        vocabulary_(vocabulary),
        tokens_(tokenize(source)),
        locals_(loop_variables(tokens_)) {}

  Json statement() {
    Json first = several(&Translator::expression);
    Json whole = accept("=") ? node("assign", node(first), several(&Translator::expression))
                             : node("show", std::move(first));
    if (next().kind != Kind::end) {
      refuse();
    }
    return whole;
  }

 private:
  const SourceToken& next() const { return tokens_[at_]; }
  bool sees(std::string_view symbol) const { return is_symbol(next(), symbol); }

  bool accept(std::string_view symbol) {
    const bool is_there = sees(symbol);
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  std::optional<std::string> accept_any(std::initializer_list<std::string_view> symbols) {
    const bool is_there = std::ranges::any_of(symbols, [&](auto each) { return sees(each); });
    return is_there ? std::optional(tokens_[at_++].text) : std::nullopt;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) {
      refuse(fmt::format("expected \"{}\"", symbol));
    }
  }

  [[noreturn]] void refuse(const std::string& cause = "this is not a step's Python") const {
    throw std::invalid_argument(
        next().kind == Kind::end
            ? "the expression ends too soon"
            : fmt::format("{} at `{}`", cause, abbreviate(source_.substr(next().offset), 30)));
  }

  /// Parses one item, or a tuple without brackets.
  Json several(Json (Translator::*item)()) {
    Json items = node((this->*item)());
    if (!sees(",")) {
      return std::move(items[0]);
    }
    while (accept(",") && next().kind != Kind::end && !sees("in") && !sees("=")) {
      items.push_back((this->*item)());
    }
    return display("tuple", std::move(items));
  }

  Json expression() {
    Json value = disjunction();
    if (!accept("if")) {
      return value;
    }
    const Frame frame;
    Json condition = disjunction();
    expect("else");
    return node("choose", std::move(condition), std::move(value), expression());
  }

  Json logical(const char* word, Json (Translator::*operand)()) {
    Json operands = node((this->*operand)());
    while (accept(word)) {
      operands.push_back((this->*operand)());
    }
    return operands.size() == 1 ? std::move(operands[0]) : node(word, std::move(operands));
  }

  Json disjunction() { return logical("or", &Translator::conjunction); }
  Json conjunction() { return logical("and", &Translator::negation); }

  Json negation() {
    const Frame frame;
    return accept("not") ? node("unary", "not", negation()) : comparison();
  }

  Json comparison() {
    Json first = binary();
    Json links = Json::array();
    while (auto op = accept_any({"==", "!=", "<", "<=", ">", ">=", "in", "not", "is"})) {
      if (op == "not") {
        expect("in");
        op = "not in";
      } else if (op == "is" && accept("not")) {
        op = "is not";
      }
      links.push_back(node(*op, binary()));
    }
    return links.empty() ? first : node("compare", std::move(first), std::move(links));
  }

  Json binary(int weakest = 0) {
    static const std::map<std::string, int> strengths = {
        {"|", 0}, {"^", 1}, {"&", 2}, {"+", 3}, {"-", 3}, {"*", 4}, {"/", 4}, {"//", 4}, {"%", 4}};
    Json left = factor();
    for (auto op = strengths.find(next().text);
         op != strengths.end() && op->second >= weakest && accept(op->first);
         op = strengths.find(next().text)) {
      left = node("binary", op->first, std::move(left), binary(op->second + 1));
    }
    return left;
  }

  Json factor() {
    const Frame frame;
    if (const auto sign = accept_any({"-", "+"})) {
      Json operand = factor();
      const bool folds = sign == "-" && operand[0] == "value" && operand[1].is_number_unsigned() &&
                         operand[1].get<std::int64_t>() >= 0;
      return folds ? node("value", -operand[1].get<std::int64_t>())
                   : node("unary", *sign, std::move(operand));
    }
    Json base = primary();
    return accept("**") ? node("binary", "**", std::move(base), factor()) : base;
  }

  Json primary() {
    Json value = atom();
    while (const auto opening = accept_any({"(", "[", "."})) {
      if (opening == "(") {
        value = with_arguments(node("call", std::move(value)));
      } else if (opening == "[") {
        value = subscript(std::move(value));
      } else if (next().kind != Kind::name) {
        refuse("expected a name");
      } else {
        const std::string& name = tokens_[at_++].text;
        value = accept("(") ? with_arguments(node("method", std::move(value), name))
                            : node("attr", std::move(value), name);
      }
    }
    return value;
  }

  Json with_arguments(Json call) {
    Json positional = Json::array();
    Json keywords = Json::object();
    for (bool more = true; more && !sees(")"); more = accept(",")) {
      if (next().kind == Kind::name && is_symbol(tokens_[at_ + 1], "=")) {
        const std::string& keyword = tokens_[std::exchange(at_, at_ + 2)].text;
        keywords[keyword] = expression();
      } else {
        Json item = expression();
        positional.push_back(sees("for") ? comprehension("generator", item) : std::move(item));
      }
    }
    expect(")");
    call.push_back(std::move(positional));
    call.push_back(std::move(keywords));
    return call;
  }

  Json subscript(Json owner) {
    const auto bound = [&] { return sees(":") || sees("]") ? Json() : expression(); };
    Json start = sees(":") ? Json() : several(&Translator::expression);
    if (accept("]")) {
      return node("index", std::move(owner), std::move(start));
    }
    expect(":");
    Json slice = node("slice", std::move(owner), std::move(start), bound());
    slice.push_back(accept(":") ? bound() : Json());
    expect("]");
    return slice;
  }

  Json atom() {
    if (const auto word = accept_any({"None", "True", "False"})) {
      return node("value", word == "None" ? Json() : Json(word == "True"));
    }
    if (const auto opening = accept_any({"(", "[", "{"})) {
      return opening == "("   ? bracketed("tuple", ")")
             : opening == "[" ? bracketed("list", "]")
                              : bracketed("set", "}");
    }
    if (next().kind == Kind::symbol || next().kind == Kind::end) {
      refuse();
    }
    if (next().kind == Kind::number) {
      return number();
    }
    const SourceToken& token = tokens_[at_++];
    return token.kind == Kind::string ? node("value", token.text) : named(token.text);
  }

  Json number() {
    const std::string& text = next().text;
    const bool is_whole = std::ranges::all_of(text, is_digit);
    const Json value = is_whole ? parse_json<Json>(text, false) : Json(std::stod(text));
    if (is_whole && !value.is_number_integer()) {
      refuse("expected an integer of 64 bits");
    }
    ++at_;
    return node("value", value);
  }

  Json named(const std::string& name) const {
    if (locals_.contains(name) || vocabulary_.variables.contains(name)) {
      return node("name", name);
    }
    if (const auto found = vocabulary_.declared.find(name); found != vocabulary_.declared.end()) {
      const std::string& exercise = found->second.exercise;
      return exercise.empty() ? node("given", name) : node("student", exercise, name);
    }
    return node(is_builtin(name) ? "builtin" : "name", name);
  }

  Json bracketed(std::string kind, std::string_view closing) {
    Json items = Json::array();
    bool more = true;
    for (; more && !sees(closing); more = accept(",")) {
      Json item = expression();
      if (kind == "dict" || (kind == "set" && items.empty() && sees(":"))) {
        expect(":");
        kind = "dict";
        item = node(std::move(item), expression());
      }
      if (items.empty() && sees("for")) {
        item = comprehension(kind == "tuple" ? "generator" : kind,
                             kind == "dict" ? node("tuple", item) : item);
        expect(closing);
        return item;
      }
      items.push_back(std::move(item));
    }
    expect(closing);
    if (kind == "tuple" && items.size() == 1 && !more) {
      return std::move(items[0]);
    }
    return kind == "dict" || (kind == "set" && items.empty()) ? node("dict", std::move(items))
                                                              : display(kind, std::move(items));
  }

  Json comprehension(const std::string& kind, const Json& item) {
    Json clauses = Json::array();
    while (accept("for")) {
      Json target = several(&Translator::primary);
      expect("in");
      Json clause = node(std::move(target), disjunction(), Json::array());
      while (accept("if")) {
        clause[2].push_back(disjunction());
      }
      clauses.push_back(std::move(clause));
    }
    return node("comprehension", kind, item, std::move(clauses));
  }

  std::string_view source_;
  const Vocabulary& vocabulary_;
  Tokens tokens_;
  std::set<std::string> locals_;
  std::size_t at_ = 0;
};

}  // namespace

Json translate(std::string_view source, const Vocabulary& vocabulary) {
  try {
    return node(Translator(source, vocabulary).statement());
  } catch (const Exhausted&) {
    throw std::invalid_argument("the expression is nested too deeply");
  } catch (const std::out_of_range&) {
    throw std::invalid_argument("a number is too large");
  }
}

std::set<std::string> free_names(std::string_view source) {
  const Tokens tokens = tokenize(source);
  struct Bracket {
    std::set<std::string> used;
    std::set<std::string> bound;  ///< Names bound by a `for` directly inside this bracket.
    bool is_in_target = false;
  };
  std::vector<Bracket> open(1);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const SourceToken& token = tokens[i];
    Bracket& inner = open.back();
    const auto is_among = [&](std::string_view symbols) {
      return token.kind == Kind::symbol && symbols.find(token.text) != std::string_view::npos;
    };
    if (is_symbol(token, "for") || inner.is_in_target) {
      inner.is_in_target = !is_symbol(token, "in");
      inner.bound.insert(token.kind == Kind::name ? token.text : "");
    } else if (is_among("([{")) {
      open.emplace_back();
    } else if (is_among(")]}") && open.size() > 1) {
      auto& outer = open[open.size() - 2].used;
      std::ranges::set_difference(inner.used, inner.bound, std::inserter(outer, outer.end()));
      open.pop_back();
    } else if (token.kind == Kind::name && !(i > 0 && is_symbol(tokens[i - 1], ".")) &&
               !is_symbol(tokens[i + 1], "=")) {
      inner.used.insert(token.text);
    }
  }
  return open.front().used;
}

}  // namespace grader::steps
