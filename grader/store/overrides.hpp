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

/// A student and a part, by their positions in one ledger.
using PartOfStudent = std::pair<std::size_t, std::size_t>;
using Overrides = std::map<PartOfStudent, Override>;

/// A mark as people type it, with a decimal point or a decimal comma. Throws InputError unless it
/// lies between 0 and `max`.
Points read_points(const std::string& text, Points max);

/// overrides.csv, which both the grader and people edit. Rows and columns that a change does not
/// concern are kept as they are.
class OverrideSheet {
 public:
  OverrideSheet();

  /// Empty if there is no such file. Throws InputError.
  explicit OverrideSheet(const std::filesystem::path& file);

  /// Throws InputError, with the line, at the first row that does not fit the ledger.
  Overrides resolve(const Ledger& ledger) const;

  /// Passes over such rows, for a ledger that is being replaced.
  Overrides resolve_what_fits(const Ledger& ledger) const;

  /// Those that have a row, be its points and its reason right or not.
  std::set<PartOfStudent> subjects(const Ledger& ledger) const;

  /// The rows for parts that the ledger lacks, by student. Such a part may have been renamed.
  std::multimap<std::size_t, Override> for_unknown_parts(const Ledger& ledger) const;

  /// Whether there was one.
  bool remove(const Ledger& ledger, PartOfStudent which);
  void set(const Ledger& ledger, const Overrides& overrides);

  /// What the file's title says of the overrides that it was written with. It is `untitled` for a
  /// file that the grader did not write, and there is none if there is no file.
  const std::optional<std::string>& version() const { return version_; }
  static constexpr std::string_view untitled = "untitled";

  /// Whether it has rows other than the file's.
  bool is_changed() const { return is_changed_; }

  std::string text(const std::string& version = "") const;

  std::vector<Message> warnings;  ///< Of what the log of overrides has changed in it.

 private:
  class Resolver;

  Sheet sheet_;
  std::optional<std::string> version_;
  bool is_changed_ = false;
};

}  // namespace grader
