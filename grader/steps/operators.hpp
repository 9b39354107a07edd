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

/// As Python writes it, such as "//" or "not in".
std::string_view symbol(UnaryOp op);
std::string_view symbol(BinaryOp op);
std::string_view symbol(CompareOp op);

/// The reverse of symbol(), for each of the three kinds.
template <class Op>
std::optional<Op> operator_from(std::string_view text);

}  // namespace grader::steps
