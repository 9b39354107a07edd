#pragma once

#include <array>
#include <cstddef>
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

// The operators as Python writes them. Each array is in the order of its enum.

constexpr std::array<std::string_view, 3> symbols_of(UnaryOp /*kind*/) {
  return {"-", "+", "not"};
}
constexpr std::array<std::string_view, 10> symbols_of(BinaryOp /*kind*/) {
  return {"+", "-", "*", "/", "//", "%", "**", "&", "^", "|"};
}
constexpr std::array<std::string_view, 10> symbols_of(CompareOp /*kind*/) {
  return {"==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"};
}

/// The operator as Python writes it, such as "//" or "not in".
template <class Op>
std::string_view symbol(Op op) {
  return symbols_of(op).at(static_cast<std::size_t>(op));
}

}  // namespace grader::steps
