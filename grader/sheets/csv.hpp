#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct SheetRow {
  int line = 0;                    ///< Where it starts in its file, from 1.
  std::vector<std::string> cells;  ///< As they were saved, spaces and all.

  /// The cell_text() of a column. Empty if the sheet has no such column.
  std::string text(std::optional<std::size_t> column) const;
};

/// Takes the rows of a CSV text one by one. As in a spreadsheet, a quote has a meaning only at the
/// start of a cell.
class CsvReader {
 public:
  /// A wider row comes back just one cell wider than this: enough to refuse it.
  static constexpr std::size_t max_columns = 2'000;

  /// `text` has LF line ends, and outlives the reader.
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// The next row, without the empty cells at its end. Nothing at the end, or at a broken quote.
  std::optional<SheetRow> next();

  /// The line of the quote that stopped the reading, because it is never properly closed.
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

/// One row with commas and an LF. Every cell is defused(), so that none is a formula.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace grader
