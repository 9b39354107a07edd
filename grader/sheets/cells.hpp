#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// A cell's text without surrounding spaces (no-break ones included), and without the apostrophe
/// that defused() or a spreadsheet put before it.
std::string_view cell_text(std::string_view cell);

/// Parses a number written `7.5`, `7,5`, `1,000.50` or `1.000,50`. A single separator is taken as
/// the decimal one. Returns nothing for anything else, such as `1e3`, `50%` or an empty cell.
std::optional<double> cell_number(std::string_view cell);

/// Returns `7` for `7.0` or `7,00`, as a spreadsheet may write an id, and any other text as it is.
/// `7.000` is left too, since it may be seven thousand.
std::string_view without_zero_decimals(std::string_view text);

/// Whether a spreadsheet would evaluate the cell as a formula. Numbers and a lone dash are safe.
bool is_formula(std::string_view cell);

/// Returns the cell, with an apostrophe in front if it would otherwise be a formula.
std::string defused(std::string_view cell);

/// Normalises text for comparison with what people type: lower case, no accents, and one space for
/// each run of spaces, hyphens and underscores.
std::string folded(std::string_view text);

}  // namespace grader
