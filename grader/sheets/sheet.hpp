#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/sheets/csv.hpp"

namespace grader {

/// The names that one column may have, the preferred one first. They are compared with folded().
using Heading = std::vector<std::string>;

/// A table that people keep in a spreadsheet, read from a CSV file however it was saved.
struct Sheet {
  static constexpr std::size_t max_bytes = std::size_t{16} << 20;
  static constexpr std::size_t max_rows = 50'000;
  static constexpr std::size_t max_columns = CsvReader::max_columns;
  static constexpr std::size_t max_cells = 4'000'000;

  std::filesystem::path file;
  SheetRow header;
  /// The rows below the header, each with exactly as many cells as the header. Empty rows and
  /// repeats of the header are left out.
  std::vector<SheetRow> rows;

  /// Returns nothing if no column has the heading. Throws InputError if two have the same name.
  std::optional<std::size_t> find_column(const Heading& heading) const;
  /// Like find_column(), but also throws InputError if no column has the heading.
  std::size_t column(const Heading& heading) const;
};

/// Reads a CSV file. It picks the separator, and the header row near the top, that give the most
/// `known` headings. It requires no particular column: the caller does that with column(). Throws
/// InputError, with the line, if the file is not such a table or exceeds the limits.
Sheet read_sheet(const std::filesystem::path& file, const std::vector<Heading>& known);

}  // namespace grader
