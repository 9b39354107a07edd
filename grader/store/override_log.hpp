#pragma once

#include <string>
#include <vector>

#include "grader/store/overrides.hpp"

// The ledger logs every override that was given or removed, and overrides.csv is where people edit
// those that are in force. The file's title has a version of them, which tells a row that was
// deleted from one that an older copy never had.

namespace grader {

/// Leaves the sheet alone if it is the current file. Of any other it takes only the rows that are
/// new decisions: the rest is made to agree with the log, with a warning for each row.
void restore_overrides(OverrideSheet& sheet, const Ledger& ledger);

/// Logs what differs from the overrides in force. Gives a warning for each that is removed.
std::vector<Message> log_overrides(Ledger& ledger, const Overrides& overrides);

void log_removal(Ledger& ledger, PartOfStudent which);

/// A short hash of the overrides in force. Empty if there are none.
std::string overrides_version(const Ledger& ledger);

/// One student's events, a line each.
std::string show_override_log(const Ledger& ledger, const std::string& student);

}  // namespace grader
