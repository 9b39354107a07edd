#include "grader/steps/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string_view>

#include "grader/steps/calls.hpp"
#include "grader/steps/value_json.hpp"
#include "grader/util/text.hpp"

namespace grader::steps {
namespace {

using Json = nlohmann::json;
using namespace tree;

constexpr int max_node_depth = 150;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Args>(args)...));
}

// Each validator returns what it checked, or throws std::invalid_argument with a message in which
// `what` names the thing that was expected.

const Json& array(const Json& json, std::string_view what, std::size_t least = 0) {
  if (!json.is_array()) {
    refuse("expected an array of {}, not {}", what, json.type_name());
  }
  if (json.size() < least) {
    refuse("an array of {} needs at least {}", what, least);
  }
  return json;
}

/// Requires an array of exactly `count` items.
const Json& fields(const Json& json, std::size_t count, std::string_view what) {
  if (!json.is_array() || json.size() != count) {
    refuse("expected {}", what);
  }
  return json;
}

/// Requires a string that is not empty.
std::string word(const Json& json, std::string_view what) {
  if (!json.is_string() || json.get_ref<const std::string&>().empty()) {
    refuse("{} must be a string that is not empty", what);
  }
  return json.get<std::string>();
}

std::string kind_of(const Json& node, std::string_view what) {
  if (!node.is_array() || node.empty() || !node[0].is_string()) {
    refuse("each {} must be an array that starts with its kind", what);
  }
  return node[0].get<std::string>();
}

/// Whether a node is of that kind. If it is, it must have that many operands.
bool is(const Json& node, std::string_view kind, std::size_t operands) {
  const bool is_of_kind = node[0].get_ref<const std::string&>() == kind;
  if (is_of_kind && node.size() - 1 != operands) {
    refuse("\"{}\" takes {} operand(s), not {}", kind, operands, node.size() - 1);
  }
  return is_of_kind;
}

template <class Op>
Op operator_of(const Json& json) {
  const std::string text = word(json, "an operator");
  constexpr auto symbols = symbols_of(Op{});
  const auto found = std::ranges::find(symbols, std::string_view(text));
  if (found == symbols.end()) {
    refuse("unknown operator \"{}\"", text);
  }
  return static_cast<Op>(found - symbols.begin());
}

Collection collection_of(const std::string& name) {
  static const std::map<std::string, Collection> kinds{{"list", Collection::list},
                                                       {"set", Collection::set},
                                                       {"dict", Collection::dict},
                                                       {"generator", Collection::generator}};
  if (!kinds.contains(name)) {
    refuse("unknown comprehension \"{}\"", name);
  }
  return kinds.at(name);
}

Expression node_of(decltype(ExpressionNode::form) form) {
  return std::make_shared<const ExpressionNode>(ExpressionNode{std::move(form)});
}

Constant function_of(decltype(Function::target) target) {
  return {std::make_shared<const Function>(Function{std::move(target)})};
}

/// Nodes are built with braces, which evaluate left to right, so callees are listed in order.
class Parser {
 public:
  explicit Parser(std::vector<Callee>& callees) : callees_(callees) {}

  Block block(const Json& json) const {
    Block statements;
    for (const Json& node : array(json, "statements")) {
      statements.push_back(std::make_shared<const StatementNode>(deeper().statement(node)));
    }
    return statements;
  }

 private:
  Parser deeper() const {
    Parser inner = *this;
    if (++inner.depth_ > max_node_depth) {
      refuse("the code is nested more than {} deep", max_node_depth);
    }
    return inner;
  }

  StatementNode statement(const Json& node) const {
    const std::string kind = kind_of(node, "statement");
    if (is(node, "show", 1)) {
      return {Show{expression(node[1])}};
    }
    if (is(node, "assign", 2)) {
      return {Assign{targets(array(node[1], "targets", 1)), expression(node[2])}};
    }
    if (is(node, "augment", 3)) {
      Target changed = target(node[1]);
      if (std::holds_alternative<Display>(changed->form)) {
        refuse("a tuple cannot be the target of \"augment\"");
      }
      return {Augment{std::move(changed), operator_of<BinaryOp>(node[2]), expression(node[3])}};
    }
    if (is(node, "for", 3)) {
      Parser body = *this;
      body.in_loop_ = true;
      return {For{target(node[1]), expression(node[2]), body.block(node[3])}};
    }
    if (is(node, "if", 3)) {
      return {If{expression(node[1]), block(node[2]), block(node[3])}};
    }
    if (!is(node, "break", 0) && !is(node, "continue", 0)) {
      refuse("unknown statement \"{}\"", kind);
    }
    if (!in_loop_) {
      refuse("\"{}\" is outside a loop", kind);
    }
    return kind == "break" ? StatementNode{Break{}} : StatementNode{Continue{}};
  }

  Target target(const Json& node) const {
    const std::string kind = kind_of(node, "target");
    if (!is_one_of(kind, {"name", "index", "slice", "attr", "tuple"})) {
      refuse("unknown target \"{}\"", kind);
    }
    return is(node, "tuple", 1) ? node_of(Display{Collection::tuple, deeper().targets(node[1])})
                                : expression(node);
  }

  Expressions targets(const Json& json) const {
    Expressions parsed;
    for (const Json& node : array(json, "targets")) {
      parsed.push_back(target(node));
    }
    return parsed;
  }

  Expression expression(const Json& node) const { return node_of(deeper().form(node)); }

  Expressions expressions(const Json& json, std::size_t least = 0) const {
    Expressions parsed;
    for (const Json& node : array(json, "expressions", least)) {
      parsed.push_back(expression(node));
    }
    return parsed;
  }

  decltype(ExpressionNode::form) form(const Json& node) const {
    const std::string kind = kind_of(node, "expression");
    if (is(node, "value", 1)) {
      return Constant{from_json(node[1])};
    }
    if (is(node, "name", 1)) {
      return Name{word(node[1], "a name")};
    }
    if (is(node, "builtin", 1)) {
      return builtin(word(node[1], "a builtin"));
    }
    if (is(node, "student", 2) || is(node, "given", 1)) {
      return declared(
          {kind == "given" ? "" : word(node[1], "an exercise"), word(node.back(), "a name")});
    }
    if (is(node, "list", 1) || is(node, "tuple", 1) || is(node, "set", 1)) {
      return Display{kind == "tuple" ? Collection::tuple : collection_of(kind),
                     expressions(node[1])};
    }
    if (is(node, "dict", 1)) {
      return dict(node[1]);
    }
    if (is(node, "call", 3)) {
      return call(node);
    }
    if (is(node, "method", 4)) {
      return MethodCall{expression(node[1]), word(node[2], "a method"),
                        arguments(node[3], node[4])};
    }
    if (is(node, "attr", 2)) {
      return Attribute{expression(node[1]), word(node[2], "an attribute")};
    }
    if (is(node, "index", 2)) {
      return Index{expression(node[1]), expression(node[2])};
    }
    if (is(node, "slice", 4)) {
      return Slice{expression(node[1]), bound(node[2]), bound(node[3]), bound(node[4])};
    }
    if (is(node, "unary", 2)) {
      return Unary{operator_of<UnaryOp>(node[1]), expression(node[2])};
    }
    if (is(node, "binary", 3)) {
      return Binary{operator_of<BinaryOp>(node[1]), expression(node[2]), expression(node[3])};
    }
    if (is(node, "compare", 2)) {
      return comparison(node);
    }
    if (is(node, "choose", 3)) {
      return Choose{expression(node[1]), expression(node[2]), expression(node[3])};
    }
    if (is(node, "comprehension", 3)) {
      return comprehension(node);
    }
    if (is(node, "and", 1) || is(node, "or", 1)) {
      return Logical{kind == "or", expressions(node[1], 1)};
    }
    refuse("unknown expression \"{}\"", kind);
  }

  static Constant builtin(const std::string& name) {
    if (!is_builtin(name)) {
      refuse("unknown builtin \"{}\"", name);
    }
    return function_of(Builtin{name});
  }

  Constant declared(const Callee& callee) const {
    if (std::ranges::find(callees_, callee) == callees_.end()) {
      callees_.push_back(callee);
    }
    return function_of(callee);
  }

  Display dict(const Json& entries) const {
    Display display{Collection::dict};
    for (const Json& entry : array(entries, "entries")) {
      display.items.push_back(
          node_of(Display{Collection::tuple, expressions(fields(entry, 2, "[key, value]"))}));
    }
    return display;
  }

  Call call(const Json& node) const {
    Call parsed{expression(node[1]), arguments(node[2], node[3])};
    if (!node[3].empty() && (node[1][0] == "student" || node[1][0] == "given")) {
      refuse("only builtins take keywords");
    }
    return parsed;
  }

  Arguments arguments(const Json& positional, const Json& keywords) const {
    Arguments parsed{expressions(positional)};
    if (!keywords.is_object()) {
      refuse("expected an object of keywords, not {}", keywords.type_name());
    }
    for (const auto& [keyword, node] : keywords.get_ref<const Json::object_t&>()) {
      if (!is_one_of(keyword, {"sep", "end", "key", "reverse", "default", "start"})) {
        refuse("unknown keyword \"{}\"", keyword);
      }
      parsed.keywords.emplace_back(keyword, expression(node));
    }
    return parsed;
  }

  Expression bound(const Json& node) const {
    return node.is_null() ? node_of(Constant{}) : expression(node);
  }

  Compare comparison(const Json& node) const {
    Compare parsed{expression(node[1])};
    for (const Json& link : array(node[2], "comparisons", 1)) {
      fields(link, 2, "[operator, expression]");
      parsed.links.emplace_back(operator_of<CompareOp>(link[0]), expression(link[1]));
    }
    return parsed;
  }

  Comprehension comprehension(const Json& node) const {
    Comprehension parsed{collection_of(word(node[1], "a comprehension")), expression(node[2])};
    for (const Json& clause : array(node[3], "clauses", 1)) {
      fields(clause, 3, "[target, iterable, conditions]");
      parsed.clauses.push_back({target(clause[0]), expression(clause[1]), expressions(clause[2])});
    }
    return parsed;
  }

  std::vector<Callee>& callees_;
  int depth_ = 0;
  bool in_loop_ = false;
};

}  // namespace

Code parse_code(const Json& json) {
  Code code;
  code.statements = Parser(code.callees).block(json);
  return code;
}

}  // namespace grader::steps
