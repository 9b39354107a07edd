#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// What a cell says: without the spaces around it, no-break ones included, and without the
/// apostrophe that defused() or a spreadsheet put before it.
std::string_view cell_text(std::string_view cell);

/// A number written `7.5`, `7,5`, `1,000.50` or `1.000,50`. A separator that stands alone is the
/// decimal one. Anything else, such as `1e3`, `50%` or an empty cell, is no number.
std::optional<double> cell_number(std::string_view cell);

/// Whether a spreadsheet would evaluate the cell. It would not a number, or a lone dash.
bool is_formula(std::string_view cell);

/// The cell, behind an apostrophe if it would be a formula.
std::string defused(std::string_view cell);

/// Text as it is compared with what people type: in lower case, without accents, and with one
/// space for each run of spaces, hyphens and underscores.
std::string folded(std::string_view text);

}  // namespace grader
