#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "grader/lang/language.hpp"

namespace grader::similar {

/// A token, or an operator of several tokens, in the usual spelling of what it means.
struct Term {
  enum class Kind : std::uint8_t { name, keyword, symbol, number, text };
  std::string_view text;
  Kind kind = Kind::symbol;
  int indent = 0;           ///< Its column if it starts a line, and otherwise 0.
  std::uint32_t begin = 0;  ///< The bytes of the source that it stands for.
  std::uint32_t end = 0;
  std::uint32_t variable = 0;  ///< Equal for names that mean one thing. See find_dead_code().

  /// A term with another text, at the same place in the source.
  Term as(std::string_view other, Kind its_kind) const { return {other, its_kind, 0, begin, end}; }
};
using Terms = std::vector<Term>;

/// Any text's terms, without directives and the words that seldom change what code does, such as
/// `const` and `std::`. They point into `code`.
Terms terms_of(std::string_view code, Language language);

/// The text of a term, or nothing if `at` is out of range.
inline std::string_view text_at(const Terms& terms, std::size_t at) {
  return at < terms.size() ? terms[at].text : "";
}

/// 1 for an opening bracket, -1 for a closing one, and otherwise 0.
int nesting_of(const Term& term);

/// Whether the text is `=`, or an operator such as `+=`.
bool assigns(std::string_view text);

/// Splits terms at each separator that is outside all brackets.
std::vector<Terms> split_at(const Terms& terms, std::string_view separator);

/// If a statement declares variables, returns each with its size or value, and without its type.
std::vector<Terms> declarators_of(const Terms& statement);

/// Spells `x++`, `++x` and `x = x + 1` as `x += 1`, and likewise with other operators and amounts.
void spell_as_update(Terms& statement);

}  // namespace grader::similar
