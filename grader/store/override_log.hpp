#pragma once

#include <string>
#include <vector>

#include "grader/store/overrides.hpp"

// The ledger logs every override that was given or removed, while people edit the current ones in
// overrides.csv. That file's title row has a version, so that the grader can tell a row that was
// deleted from a row that an older copy of the file never had.

namespace grader {

/// If the sheet is the current version, adds the overrides from the journal that it lacks.
/// Otherwise keeps the rows that are new decisions, and makes the rest agree with the log, with a
/// warning for each row changed.
void restore_overrides(OverrideSheet& sheet, const Ledger& ledger);

/// Logs how `overrides` differs from the overrides in force. Returns a warning for each removal.
std::vector<Message> log_overrides(Ledger& ledger, const Overrides& overrides);

/// The time as the log has it.
std::string time_now();

void log_removal(Ledger& ledger, PartOfStudent which);

/// A short hash of the overrides in force. Empty if there are none.
std::string overrides_version(const Ledger& ledger);

/// Formats one student's log entries, one per line.
std::string show_override_log(const Ledger& ledger, const std::string& student);

}  // namespace grader
