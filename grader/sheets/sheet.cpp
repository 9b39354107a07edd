#include "grader/sheets/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "grader/sheets/cells.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// The search for the header covers at most this many rows and bytes from the top of the file.
constexpr std::size_t top_rows = 100;
constexpr std::size_t top_bytes = std::size_t{256} << 10;

/// A candidate separator and header row, with measures of how well they fit the file.
struct SheetReading {
  std::size_t known_headings = 0;
  std::size_t width = 0;
  bool rows_fit = true;
  int header_line = 0;
  char separator = ',';

  auto merit() const { return std::tuple(known_headings, width, rows_fit); }
};

std::string read_text(const fs::path& file) {
  const std::string bytes = read_file(file, Sheet::max_bytes);
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError(file, "this is a workbook (.xlsx, .xls, .ods) or a zip; save it as CSV");
  }
  std::string text = decode_text(bytes);
  text.erase(text.find_last_not_of(std::string_view("\0\x1a", 2)) + 1);  // Old end-of-file marks.
  if (text.find('\0') != std::string::npos) {
    throw InputError(file, "this is not a text file; save it as CSV");
  }
  if (trim(text).empty()) {
    throw InputError(file, "the file is empty");
  }
  return text;
}

/// Finds the separator and header. Excel's `sep=;` line is skipped like any title above the header.
SheetReading find_layout(std::string_view text, const std::set<std::string>& known) {
  SheetReading best;
  for (const char separator : {',', ';', '\t', '|'}) {
    SheetReading layout;
    CsvReader reader(text.substr(0, top_bytes), separator);
    std::size_t seen = 0;
    for (auto row = reader.next(); row && seen < top_rows; row = reader.next()) {
      seen += row->cells.empty() ? 0 : 1;
      const auto count = static_cast<std::size_t>(std::ranges::count_if(
          row->cells, [&](const std::string& cell) { return known.contains(folded(cell)); }));
      if (count > layout.known_headings) {
        layout = {count, row->cells.size(), true, row->line, separator};
      }
      layout.rows_fit = layout.rows_fit && row->cells.size() <= layout.width;
    }
    best = layout.merit() > best.merit() ? layout : best;
  }
  return best;
}

/// When Excel expects semicolons, it opens a comma-separated file as one column, and then saves
/// each line as one quoted cell. This undoes that.
std::string unwrapped(std::string_view text) {
  std::string lines;
  CsvReader reader(text, ';');
  while (const auto row = reader.next()) {
    lines += join(row->cells, ";") + '\n';
  }
  return reader.broken_quote() ? "" : lines;
}

void add_row(Sheet& sheet, SheetRow row) {
  const std::size_t width = sheet.header.cells.size();
  if (row.cells.size() > width) {
    throw InputError(sheet.file, row.line,
                     fmt::format("{} cells under {} headings; name every column, and put quotes "
                                 "around a cell that holds a comma",
                                 row.cells.size(), width));
  }
  if (sheet.rows.size() == Sheet::max_rows || sheet.rows.size() * width >= Sheet::max_cells) {
    throw InputError(
        sheet.file, row.line,
        fmt::format("past the limit of {} rows or {} cells", Sheet::max_rows, Sheet::max_cells));
  }
  row.cells.resize(width);
  sheet.rows.push_back(std::move(row));
}

Sheet read_table(const fs::path& file, std::string_view text, const SheetReading& layout) {
  if (layout.width > Sheet::max_columns) {
    throw InputError(file, layout.header_line,
                     fmt::format("past the limit of {} columns", Sheet::max_columns));
  }
  Sheet sheet{.file = file};
  CsvReader reader(text, layout.separator);
  while (auto row = reader.next()) {
    if (row->line == layout.header_line) {
      sheet.header = std::move(*row);
    } else if (row->line > layout.header_line && !row->cells.empty() &&
               row->cells != sheet.header.cells) {
      add_row(sheet, std::move(*row));
    }
  }
  if (const auto line = reader.broken_quote()) {
    throw InputError(file, *line, "a cell opens with a quote that is never closed");
  }
  return sheet;
}

}  // namespace

std::optional<std::size_t> Sheet::find_column(const Heading& heading) const {
  std::vector<std::string> names(header.cells.size());
  std::ranges::transform(header.cells, names.begin(), folded);
  for (const auto& name : heading) {
    const auto found = std::ranges::find(names, folded(name));
    if (found == names.end()) {
      continue;
    }
    if (std::ranges::count(names, *found) > 1) {
      throw InputError(file, header.line, fmt::format("two columns are named \"{}\"", name));
    }
    return static_cast<std::size_t>(found - names.begin());
  }
  return std::nullopt;
}

std::size_t Sheet::column(const Heading& heading) const {
  if (const auto found = find_column(heading)) {
    return *found;
  }
  throw InputError(file, header.line,
                   fmt::format("no column is named \"{}\"; the headings are: {}", heading.front(),
                               printable_line(abbreviate(join(header.cells, ", "), 300))));
}

Sheet read_sheet(const fs::path& file, const std::vector<Heading>& known) {
  std::set<std::string> names;
  std::vector<std::string> examples;
  for (const Heading& heading : known) {
    std::ranges::transform(heading, std::inserter(names, names.end()), folded);
    if (examples.size() < 4) {
      examples.push_back('"' + heading.front() + '"');
    }
  }
  std::string text = read_text(file);
  SheetReading layout = find_layout(text, names);
  if (layout.known_headings == 0) {
    text = unwrapped(text);
    layout = find_layout(text, names);
  }
  if (layout.known_headings == 0) {
    throw InputError(file,
                     "no row names the columns; expected headings such as " + join(examples, ", "));
  }
  return read_table(file, text, layout);
}

}  // namespace grader
