#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/sheets/csv.hpp"

namespace grader {

/// The names that one column goes by, the preferred one first. They are compared folded().
using Heading = std::vector<std::string>;

/// A table that people keep in a spreadsheet, read from a CSV file however it was saved.
struct Sheet {
  static constexpr std::size_t max_bytes = std::size_t{16} << 20;
  static constexpr std::size_t max_rows = 50'000;
  static constexpr std::size_t max_columns = CsvReader::max_columns;
  static constexpr std::size_t max_cells = 4'000'000;

  std::filesystem::path file;
  SheetRow header;
  /// Those below the header, each exactly as wide as it. Empty rows and copies of the header are
  /// left out.
  std::vector<SheetRow> rows;

  /// Throws InputError if two columns have the name.
  std::optional<std::size_t> find_column(const Heading& heading) const;
  /// The same, and throws InputError if none has.
  std::size_t column(const Heading& heading) const;
};

/// The header is the row near the top that has the most of the `known` headings, and the separator
/// is the one that shows it. Which columns must be there is for the caller to say, with column().
/// Throws InputError, with the line, for a file that is no such table or is past the limits.
Sheet read_sheet(const std::filesystem::path& file, const std::vector<Heading>& known);

}  // namespace grader
