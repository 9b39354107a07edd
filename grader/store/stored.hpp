#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/store/ledger.hpp"
#include "grader/util/errors.hpp"

namespace grader {

/// A run with all its evidence.
struct FullRun {
  Run run;
  std::vector<std::string> versions;  ///< The tests' version for each part of `evidence`.
  StudentEvidence evidence;
};

/// A repair, and the code and tests for which it was found. It lapses if either changes.
struct StoredRepair {
  std::string student;
  std::string part;
  std::string code;   ///< As LedgerEntry::files_of().
  std::string tests;  ///< As LedgerPart::version.
  Repair repair;      ///< Without `proposed`, which follows the part's points.
  Fraction share;     ///< What is left of the part's points.
};
using StoredRepairs = std::vector<StoredRepair>;

/// Returns the JSON that stores a Ledger, a FullRun, SubmittedFiles, StoredRepairs, Decisions or a
/// JournalEntry. Strings keep every byte, equal values give equal text, and the only newline is at
/// the end.
template <class Stored>
std::string stored_text(const Stored& value);

class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

/// Throws DamagedFile, or InputError if the text is of a newer format. Both name `file`.
template <class Stored>
Stored parse_stored(std::string_view text, const std::filesystem::path& file);

}  // namespace grader
