#include "grader/store/overrides.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <limits>

#include "grader/intake/person_names.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/store/lookup.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr int overrides_format = 1;
constexpr std::string_view title = "grader overrides format ";

constexpr std::string_view version_label = " version ";

std::string read_version(const Sheet& sheet) {
  const std::string text = decode_text(read_file(sheet.file));
  const auto lines = lines_of(text);
  for (int line = 1; line < sheet.header.line && std::cmp_less_equal(line, lines.size()); ++line) {
    const std::string words = folded(lines[static_cast<std::size_t>(line - 1)]);
    const auto at = words.find(title);
    if (at == std::string::npos) {
      continue;
    }
    if (std::strtol(&words[at + title.size()], nullptr, 10) > overrides_format) {
      throw InputError(sheet.file, line, "this was written by a newer grader; upgrade to read it");
    }
    const auto label = words.find(version_label, at);
    const std::string rest =
        label == std::string::npos ? "" : words.substr(label + version_label.size());
    return rest.substr(0, rest.find_first_not_of("0123456789abcdef"));
  }
  return std::string(OverrideSheet::untitled);
}

}  // namespace

struct OverrideColumns {
  explicit OverrideColumns(const Sheet& sheet)
      : student(sheet.column({"student", "id"})),
        name(sheet.find_column({"name"})),
        part(sheet.column({"part"})),
        points(sheet.column({"points"})),
        reason(sheet.column({"reason"})) {}

  std::size_t student;
  std::optional<std::size_t> name;
  std::size_t part;
  std::size_t points;
  std::size_t reason;
};

/// Reads rows against one ledger. Its errors give the cause, but not the file or line.
class OverrideSheet::Resolver {
 public:
  Resolver(const Sheet& sheet, const Ledger& ledger)
      : columns_(sheet), ledger_(ledger), students_(ledger) {}

  PartOfStudent subject(const SheetRow& row) const {
    return {student(row), find_part(ledger_, row.text(columns_.part))};
  }

  std::optional<PartOfStudent> find_subject(const SheetRow& row) const {
    try {
      return subject(row);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void add(const SheetRow& row, Overrides& overrides) {
    const PartOfStudent which = subject(row);
    const LedgerPart& part = ledger_.parts[which.second];
    const Override given{read_points(row.text(columns_.points), part.points.nearest()),
                         row.text(columns_.reason)};
    if (given.reason.empty()) {
      throw InputError("the override needs a reason");
    }
    if (const auto [first, is_new] = lines_.emplace(which, row.line); !is_new) {
      throw InputError(fmt::format("line {} already overrides {} for {}; keep one of the two",
                                   first->second, part.name,
                                   ledger_.students[which.first].label()));
    }
    overrides[which] = given;
  }

  /// Reads a row for a part that the ledger lacks. Nothing for other rows, or if it has a mistake.
  std::optional<std::pair<std::size_t, Override>> for_unknown_part(const SheetRow& row) const {
    if (find_subject(row)) {
      return std::nullopt;
    }
    try {
      const Points any{std::numeric_limits<int>::max()};
      return std::pair(student(row), Override{read_points(row.text(columns_.points), any),
                                              row.text(columns_.reason)});
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

 private:
  std::size_t student(const SheetRow& row) const {
    const std::string id = row.text(columns_.student);
    const std::string name = row.text(columns_.name);
    const std::size_t found = students_.find(id.empty() ? name : id);
    // The id and the name must agree, or a copied and half-edited row would mark the wrong student.
    const LedgerEntry& owner = ledger_.students[found];
    const auto has_the_name = [&](const LedgerEntry& entry) {
      const std::string& theirs = entry.name_or_id();
      return intake::is_same_name(theirs, name) ||
             intake::is_same_name(printable_line(theirs), name);
    };
    if (!id.empty() && !intake::is_anonymous(name) && !has_the_name(owner) &&
        (!intake::names_agree(owner.name, name) ||
         std::ranges::any_of(ledger_.students, has_the_name))) {
      throw InputError(
          fmt::format("the id is that of {}, but the name is {}", owner.label(), name));
    }
    return found;
  }

  OverrideColumns columns_;
  const Ledger& ledger_;
  StudentIndex students_;
  std::map<PartOfStudent, int> lines_;
};

Points read_points(const std::string& text, Points max) {
  const auto number = cell_number(text);
  if (!number) {
    throw InputError(fmt::format("\"{}\" is not a number of points", text));
  }
  const double hundredths = *number * 100;
  const double nearest = std::round(hundredths);
  if (hundredths < 0 || nearest > static_cast<double>(max.hundredths)) {
    throw InputError(fmt::format("{} is not between 0 and {}", text, max.text()));
  }
  if (std::abs(hundredths - nearest) > 1e-6) {
    throw InputError(fmt::format("{} has more than two decimals", text));
  }
  return {static_cast<std::int64_t>(nearest)};
}

OverrideSheet::OverrideSheet()
    : sheet_{.header = {.line = 2, .cells = {"student", "name", "part", "points", "reason"}}} {}

OverrideSheet::OverrideSheet(const fs::path& file) : OverrideSheet() {
  sheet_.file = file;
  if (std::error_code ignored; fs::exists(fs::symlink_status(file, ignored))) {
    bytes_ = text_if_any(file);
    sheet_ = read_sheet(file, {{"student", "id"}, {"part"}, {"points"}, {"reason"}});
    version_ = read_version(sheet_);
  }
}

bool OverrideSheet::is_outdated() const {
  return !sheet_.file.empty() && text_if_any(sheet_.file) != bytes_;
}

Overrides OverrideSheet::resolve_rows(const Ledger& ledger, bool skip_errors) const {
  Resolver resolver(sheet_, ledger);
  Overrides overrides;
  for (const SheetRow& row : sheet_.rows) {
    try {
      resolver.add(row, overrides);
    } catch (const InputError& error) {
      if (!skip_errors) {
        throw InputError(sheet_.file, row.line, error.what());
      }
    }
  }
  return overrides;
}

std::map<PartOfStudent, std::size_t> OverrideSheet::subjects(const Ledger& ledger) const {
  const Resolver resolver(sheet_, ledger);
  std::map<PartOfStudent, std::size_t> rows;
  for (std::size_t i = 0; i < sheet_.rows.size(); ++i) {
    if (const auto which = resolver.find_subject(sheet_.rows[i])) {
      rows.emplace(*which, i);
    }
  }
  return rows;
}

std::multimap<std::size_t, Override> OverrideSheet::for_unknown_parts(const Ledger& ledger) const {
  const Resolver resolver(sheet_, ledger);
  std::multimap<std::size_t, Override> found;
  for (const SheetRow& row : sheet_.rows) {
    if (auto given = resolver.for_unknown_part(row)) {
      found.insert(std::move(*given));
    }
  }
  return found;
}

bool OverrideSheet::remove(const Ledger& ledger, const std::set<PartOfStudent>& which) {
  is_changed_ = true;
  const Resolver resolver(sheet_, ledger);
  return std::erase_if(sheet_.rows, [&](const SheetRow& row) {
           const auto subject = resolver.find_subject(row);
           return subject && which.contains(*subject);
         }) > 0;
}

void OverrideSheet::set(const Ledger& ledger, const Overrides& overrides) {
  is_changed_ = is_changed_ || !overrides.empty();
  std::map<PartOfStudent, std::size_t> rows = subjects(ledger);
  const OverrideColumns columns(sheet_);
  for (const auto& [which, given] : overrides) {
    const auto [row, is_new] = rows.emplace(which, sheet_.rows.size());
    if (is_new) {
      const int line = (sheet_.rows.empty() ? sheet_.header : sheet_.rows.back()).line + 1;
      sheet_.rows.push_back({line, std::vector<std::string>(sheet_.header.cells.size())});
    }
    std::vector<std::string>& cells = sheet_.rows[row->second].cells;
    const LedgerEntry& student = ledger.students[which.first];
    cells[columns.student] = id_in_cell(student.id);
    if (columns.name) {
      cells[*columns.name] = printable_line(student.name);
    }
    cells[columns.part] = ledger.parts[which.second].name;
    cells[columns.points] = given.points.text();
    cells[columns.reason] = printable(given.reason);
  }
}

std::string OverrideSheet::text(const std::string& version) const {
  std::vector<std::string> first(sheet_.header.cells.size());
  first.front() = fmt::format("{}{}{}{}", title, overrides_format,
                              version.empty() ? "" : version_label, version);
  std::string text = std::string(byte_order_mark) + csv_row(first) + csv_row(sheet_.header.cells);
  for (const SheetRow& row : sheet_.rows) {
    text += csv_row(row.cells);
  }
  return text;
}

}  // namespace grader
