#include "grader/sheets/csv.hpp"

#include <algorithm>

#include "grader/sheets/cells.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

std::string quoted(const std::string& cell) {
  // Semicolons and tabs need quotes too, since some spreadsheets split cells on them.
  if (cell.find_first_of("\",;\t\r\n") == std::string::npos) {
    return cell;
  }
  const auto pieces = split(cell, '"');
  return '"' + join({pieces.begin(), pieces.end()}, "\"\"") + '"';
}

}  // namespace

std::string SheetRow::text(std::optional<std::size_t> column) const {
  return column && *column < cells.size() ? std::string(cell_text(cells[*column])) : "";
}

std::optional<SheetRow> CsvReader::next() {
  if (rest_.empty() || broken_quote_) {
    return std::nullopt;
  }
  SheetRow row{.line = line_};
  std::size_t column = 0;
  for (bool more = true; more; ++column) {
    std::string cell = take_cell();
    if (broken_quote_) {
      return std::nullopt;
    }
    if (!cell_text(cell).empty()) {
      row.cells.resize(std::min(column, max_columns));
      row.cells.push_back(std::move(cell));
    }
    more = rest_.starts_with(separator_);
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
  }
  ++line_;
  return row;
}

std::string CsvReader::take_cell() {
  if (auto cell = take_quoted()) {
    return *cell;
  }
  const auto end =
      std::ranges::find_if(rest_, [&](char c) { return c == separator_ || c == '\n'; });
  std::string cell(rest_.begin(), end);
  rest_.remove_prefix(cell.size());
  return cell;
}

std::optional<std::string> CsvReader::take_quoted() {
  std::size_t at = skip_spaces(0);
  if (!rest_.substr(at).starts_with('"')) {
    return std::nullopt;
  }
  std::string cell;
  while (true) {
    const auto quote = rest_.find('"', at + 1);
    if (quote == std::string_view::npos) {
      broken_quote_ = line_;
      return std::nullopt;
    }
    cell += rest_.substr(at + 1, quote - at - 1);
    at = quote + 1;
    if (!rest_.substr(at).starts_with('"')) {
      break;
    }
    cell += '"';
  }
  at = skip_spaces(at);
  const auto newlines = std::ranges::count(cell, '\n');
  if (at < rest_.size() && rest_[at] != separator_ && rest_[at] != '\n') {
    // `"Quim" Puig` is plain text. But if the quotes span lines, the first was never closed.
    broken_quote_ = newlines > 0 ? std::optional(line_) : std::nullopt;
    return std::nullopt;
  }
  line_ += static_cast<int>(newlines);
  rest_.remove_prefix(at);
  return cell;
}

std::size_t CsvReader::skip_spaces(std::size_t from) const {
  return std::min(rest_.find_first_not_of(' ', from), rest_.size());
}

std::string csv_row(const std::vector<std::string>& cells) {
  std::vector<std::string> written;
  written.reserve(cells.size());
  for (const auto& cell : cells) {
    written.push_back(quoted(defused(cell)));
  }
  return join(written, ",") + '\n';
}

}  // namespace grader
