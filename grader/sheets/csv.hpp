#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct SheetRow {
  int line = 0;                    ///< The line of the file where the row starts, from 1.
  std::vector<std::string> cells;  ///< Exactly as they were saved, including spaces.

  /// The cell_text() of a column. Empty if the sheet has no such column.
  std::string text(std::optional<std::size_t> column) const;
};

/// Reads the rows of a CSV text one by one. As in a spreadsheet, a quote is special only at the
/// start of a cell.
class CsvReader {
 public:
  /// A wider row is cut to max_columns + 1 cells, which is enough for the caller to reject it.
  static constexpr std::size_t max_columns = 2'000;

  /// `text` must have LF line ends, and must outlive the reader.
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// The next row, less its trailing empty cells. Nothing at the end of the text or a broken quote.
  std::optional<SheetRow> next();

  /// If reading stopped at a quote that is never properly closed, the line of that quote.
  std::optional<int> broken_quote() const { return broken_quote_; }

 private:
  std::string take_cell();
  std::optional<std::string> take_quoted();
  std::size_t skip_spaces(std::size_t from) const;

  std::string_view rest_;
  char separator_;
  int line_ = 1;
  std::optional<int> broken_quote_;
};

/// Makes Excel read a file as UTF-8.
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Formats one row, with commas and a final LF. Every cell is defused(), so none is a formula.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace grader
