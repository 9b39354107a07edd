#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/store/stored.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// The runs, and the copies of students' work, that a ledger names. A file's name is a hash of what
/// it depends on, so a regrade only adds files: the earlier ledger stays true, and a grader that is
/// started again finds what was finished. Usable from any thread.
class RunStore {
 public:
  explicit RunStore(fs::path folder) : folder_(std::move(folder)) {}

  /// These throw InputError if the file is missing or damaged.
  FullRun run(const std::string& key) const;
  SubmittedFiles work(const std::string& hash) const;

  /// Nothing if it is missing or damaged, since it can be run again.
  std::optional<FullRun> find_run(const std::string& key) const;

  /// The hashes of all the runs and copies that there are, the latest written first.
  std::vector<std::string> hashes() const;

  /// Whether it is there to its end. Far quicker than finding it.
  bool has_run(const std::string& key) const;

  /// These throw Fault.
  void keep_run(const FullRun& run) const;
  void keep_work(const std::string& text) const;

  /// Takes a student's run and work from another store. Throws InputError if they are missing or
  /// damaged there, and Fault.
  void copy(const LedgerEntry& entry, const RunStore& from) const;

  /// Until then a power cut may damage what was kept, which is harmless while no stored ledger
  /// names it: it is then run or copied again. Throws Fault.
  void flush(const Ledger& ledger) const;

  /// Removes the runs and copies that the ledger does not name.
  void sweep(const Ledger& ledger) const;

 private:
  fs::path file(const std::string& hash) const { return folder_ / (hash + ".json"); }
  std::string read(const std::string& hash) const;

  fs::path folder_;
};

}  // namespace grader
