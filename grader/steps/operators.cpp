#include "grader/steps/operators.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace grader::steps {
namespace {

// Each array is in the order of its enum.

constexpr std::array<std::string_view, 3> symbols_of(UnaryOp /*kind*/) {
  return {"-", "+", "not"};
}
constexpr std::array<std::string_view, 10> symbols_of(BinaryOp /*kind*/) {
  return {"+", "-", "*", "/", "//", "%", "**", "&", "^", "|"};
}
constexpr std::array<std::string_view, 10> symbols_of(CompareOp /*kind*/) {
  return {"==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"};
}

}  // namespace

std::string_view symbol(UnaryOp op) {
  return symbols_of(op).at(static_cast<std::size_t>(op));
}

std::string_view symbol(BinaryOp op) {
  return symbols_of(op).at(static_cast<std::size_t>(op));
}

std::string_view symbol(CompareOp op) {
  return symbols_of(op).at(static_cast<std::size_t>(op));
}

template <class Op>
std::optional<Op> operator_from(std::string_view text) {
  constexpr auto symbols = symbols_of(Op{});
  const auto found = std::ranges::find(symbols, text);
  if (found == symbols.end()) {
    return std::nullopt;
  }
  return static_cast<Op>(found - symbols.begin());
}

template std::optional<UnaryOp> operator_from(std::string_view);
template std::optional<BinaryOp> operator_from(std::string_view);
template std::optional<CompareOp> operator_from(std::string_view);

}  // namespace grader::steps
