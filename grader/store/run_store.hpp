#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/store/stored.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// Stores the runs, and the copies of students' work, that a ledger names. Each file is named by a
/// hash of its inputs, so a regrade only adds files: the earlier ledger stays valid, and a
/// restarted grader finds the runs that were finished. Thread-safe.
class RunStore {
 public:
  explicit RunStore(fs::path folder) : folder_(std::move(folder)) {}

  /// These throw InputError if the file is missing or damaged.
  FullRun run(const std::string& key) const;
  SubmittedFiles work(const std::string& hash) const;

  /// Returns nothing if the run is missing or damaged, since it can be run again.
  std::optional<FullRun> find_run(const std::string& key) const;

  /// The hashes of all stored runs and copies, the most recently written first.
  std::vector<std::string> hashes() const;

  /// Whether the run's file exists and is complete. Much faster than find_run().
  bool has_run(const std::string& key) const;

  /// These throw Fault.
  void keep_run(const FullRun& run) const;
  void keep_work(const std::string& text) const;

  /// Copies a student's run and work from another store. Throws InputError if they are missing or
  /// damaged there, and Fault if it cannot write.
  void copy(const LedgerEntry& entry, const RunStore& from) const;

  /// Syncs the ledger's files to disk. Before that a power cut may damage them, which is harmless
  /// while no stored ledger names them, as they are then made again. Throws Fault.
  void flush(const Ledger& ledger) const;

  /// Removes the runs and copies that the ledger does not name.
  void sweep(const Ledger& ledger) const;

 private:
  fs::path file(const std::string& hash) const { return folder_ / (hash + ".json"); }
  std::string read(const std::string& hash) const;

  fs::path folder_;
};

}  // namespace grader
