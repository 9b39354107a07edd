#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "grader/store/decision.hpp"

// The journal is a file to which the marking page adds a line for each JournalEntry. A line saves a
// decision at a cost that does not grow with the class. Whoever reads the ledger takes in the lines
// that are newer than it, and whoever next publishes stores them in it.

namespace grader {

/// The entries after the one with that serial, oldest first. A last line with no end was never
/// reported as saved, and is ignored. Throws InputError.
std::vector<JournalEntry> read_journal(const std::filesystem::path& file, std::size_t after);

/// Adds an entry, and returns once it is on the disk. Only one process may add at a time. Throws
/// Fault, and then the entry does not count.
void append_to_journal(const std::filesystem::path& file, const JournalEntry& entry);

}  // namespace grader
