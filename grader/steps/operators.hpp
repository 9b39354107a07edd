#pragma once

#include <optional>
#include <string_view>

namespace grader::steps {

enum class UnaryOp { minus, plus, negation };

enum class BinaryOp {
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  bit_and,
  bit_xor,
  bit_or
};

enum class CompareOp { eq, ne, lt, le, gt, ge, in, not_in, is, is_not };

/// The operator as Python writes it, such as "//" or "not in".
std::string_view symbol(UnaryOp op);
std::string_view symbol(BinaryOp op);
std::string_view symbol(CompareOp op);

/// The inverse of symbol(), for any of the three operator types.
template <class Op>
std::optional<Op> operator_from(std::string_view text);

}  // namespace grader::steps
