#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "grader/steps/function.hpp"
#include "grader/steps/operators.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// The tree nodes that docs/reference/formats.md defines. Immutable, so threads can share them.
namespace tree {

struct ExpressionNode;
struct StatementNode;
using Expression = std::shared_ptr<const ExpressionNode>;
using Expressions = std::vector<Expression>;
using Block = std::vector<std::shared_ptr<const StatementNode>>;

/// A Name, an Index, a Slice, an Attribute, or a tuple Display of targets.
using Target = Expression;

enum class Collection { list, tuple, set, dict, generator };

/// A literal value. It can also be a builtin, or a declared function or class.
struct Constant {
  Value value;
};
struct Name {
  std::string name;
};
/// A list, tuple, set or dict written item by item. A dict's items are (key, value) tuples.
struct Display {
  Collection kind;
  Expressions items;
};
struct Arguments {
  Expressions positional;
  std::vector<std::pair<std::string, Expression>> keywords;
};
struct Call {
  Expression function;
  Arguments arguments;
};
struct MethodCall {
  Expression self;
  std::string name;
  Arguments arguments;
};
struct Attribute {
  Expression self;
  std::string name;
};
struct Index {
  Expression self, key;
};
/// An absent bound is the constant None.
struct Slice {
  Expression self, start, stop, step;
};
struct Unary {
  UnaryOp op;
  Expression operand;
};
struct Binary {
  BinaryOp op;
  Expression left, right;
};
struct Compare {
  Expression first;
  std::vector<std::pair<CompareOp, Expression>> links;
};
/// `or` stops at the first true operand, and `and` at the first false one.
struct Logical {
  bool stops_at;
  Expressions operands;
};
struct Choose {
  Expression condition, then, otherwise;
};
struct Clause {
  Target target;
  Expression iterable;
  Expressions conditions;
};
struct Comprehension {
  Collection kind;
  Expression item;
  std::vector<Clause> clauses;
};

struct ExpressionNode {
  std::variant<Constant, Name, Display, Call, MethodCall, Attribute, Index, Slice, Unary, Binary,
               Compare, Logical, Choose, Comprehension>
      form;
};

struct Show {
  Expression value;
};
struct Assign {
  std::vector<Target> targets;
  Expression value;
};
struct Augment {
  Target target;
  BinaryOp op;
  Expression value;
};
struct For {
  Target target;
  Expression iterable;
  Block body;
};
struct If {
  Expression condition;
  Block then, otherwise;
};
struct Break {};
struct Continue {};

struct StatementNode {
  std::variant<Show, Assign, Augment, For, If, Break, Continue> form;
};

}  // namespace tree

/// The parsed code of one step. Copies share the tree.
struct Code {
  tree::Block statements;

  /// The declared functions and classes that the code names, once each, in order of appearance.
  std::vector<Callee> callees;
};

/// Reads a step's `code`. Throws std::invalid_argument, with the cause, for anything that
/// docs/reference/formats.md does not allow.
Code parse_code(const nlohmann::json& json);

}  // namespace grader::steps
