#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "grader/sheets/sheet.hpp"
#include "grader/store/ledger.hpp"

namespace grader {

struct Override {
  Points points;
  std::string reason;

  bool operator==(const Override&) const = default;
};

using Overrides = std::map<PartOfStudent, Override>;

/// By student id and part name, which need not be in any ledger.
using NamedOverrides = std::map<std::pair<std::string, std::string>, Override>;

/// Parses a mark as people type it, with a decimal point or a decimal comma. Throws InputError
/// unless it lies between 0 and `max`.
Points read_points(const std::string& text, Points max);

/// overrides.csv, which both the grader and people edit. Rows and columns that a change does not
/// concern are kept as they are.
class OverrideSheet {
 public:
  OverrideSheet();

  /// The sheet is empty if there is no such file. Throws InputError.
  explicit OverrideSheet(const std::filesystem::path& file);

  /// Throws InputError, with the line, at the first row that does not fit the ledger.
  Overrides resolve(const Ledger& ledger) const { return resolve_rows(ledger, false); }

  /// Like resolve(), but skips the rows that do not fit. For a ledger that is being replaced.
  Overrides resolve_what_fits(const Ledger& ledger) const { return resolve_rows(ledger, true); }

  /// The index of the first row for each student and part, even if its points or reason are bad.
  std::map<PartOfStudent, std::size_t> subjects(const Ledger& ledger) const;

  /// The rows for parts that the ledger lacks, by student. Such a part may have been renamed.
  std::multimap<std::size_t, Override> for_unknown_parts(const Ledger& ledger) const;

  /// Removes an override's row. Returns false if there was none.
  bool remove(const Ledger& ledger, PartOfStudent which) { return remove(ledger, std::set{which}); }
  bool remove(const Ledger& ledger, const std::set<PartOfStudent>& which);
  void set(const Ledger& ledger, const Overrides& overrides);

  /// The version in the file's title row, which identifies the overrides it was written with. It is
  /// `untitled` if the grader did not write the file, and absent if there is no file.
  const std::optional<std::string>& version() const { return version_; }
  static constexpr std::string_view untitled = "untitled";

  /// Whether the rows may have changed since the file was read.
  bool is_changed() const { return is_changed_; }

  /// Whether somebody has saved the file since it was read.
  bool is_outdated() const;

  std::string text(const std::string& version = "") const;

  std::vector<Message> warnings;  ///< About the rows that restore_overrides() changed.

 private:
  class Resolver;
  Overrides resolve_rows(const Ledger& ledger, bool skip_errors) const;

  Sheet sheet_;
  std::optional<std::string> version_;
  std::string bytes_;  ///< Of the file, when it was read.
  bool is_changed_ = false;
};

}  // namespace grader
