#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/store/overrides.hpp"
#include "grader/store/run_store.hpp"
#include "grader/util/descriptor.hpp"

namespace grader {

/// RESULTS. Grading only adds to its runs. Marks change in publish(), which writes everything aside
/// and then renames it, so a failure or a full disk leaves the folder as it was. If the grader is
/// killed meanwhile, the ledger is the old one or the new one, and the next command makes the rest
/// agree. Only files that the grader wrote are ever replaced or removed.
class ResultsFolder {
 public:
  /// Touches nothing yet.
  ResultsFolder(fs::path folder, PageWriter pages);

  const fs::path& path() const { return folder_; }
  const RunStore& runs() const { return runs_; }

  /// These throw InputError. Only find_ledger() gives that of a shard with no students, or one that
  /// had to be rebuilt.
  std::optional<Ledger> find_ledger() const;
  Ledger ledger() const;
  ClassResults results(const Ledger& ledger, const OverrideSheet& sheet) const;

  /// overrides.csv, with what the log of the folder's ledger restores to it. Throws InputError.
  OverrideSheet overrides() const;
  OverrideSheet overrides(const Ledger& stored) const;

  /// Makes the folder, and keeps other graders out while the lock lives. Throws InputError if one
  /// is at work or has graded since `seen` was read, or if the folder holds things of the user's
  /// that the results would replace.
  [[nodiscard]] Descriptor lock_for_grading(const std::optional<Ledger>& seen) const;

  /// Waits its turn. To be held from before the ledger and the overrides are read until publish()
  /// returns. A grader takes it only at its end, so overrides can be given meanwhile.
  [[nodiscard]] Descriptor lock_for_publishing() const;

  /// Whether the files that people read were made from these.
  bool is_published(const Ledger& ledger, const OverrideSheet& sheet) const;

  enum class Occasion { grading, overrides };

  struct Published {
    ClassResults results;
    fs::path history;               ///< Where the earlier marks went, if grading changed any.
    std::vector<Message> warnings;  ///< Of overrides that were removed, or kept despite the file.
  };

  /// After grading, it also removes the runs that are no longer needed. Throws InputError if the
  /// overrides do not fit, and Fault if it cannot write.
  Published publish(Ledger ledger, const OverrideSheet& sheet, Occasion occasion) const;

 private:
  fs::path inside(const std::string& name) const { return folder_ / "evidence" / name; }
  std::string stamp() const;
  std::set<fs::path> outputs_of(const Ledger& ledger) const;
  fs::path replace_outputs(const Ledger& ledger, const ClassResults& results,
                           const std::string& sheet, Occasion occasion) const;
  void write_outputs(const ClassResults& results, const fs::path& draft) const;

  fs::path folder_;
  RunStore runs_;
  PageWriter pages_;
};

}  // namespace grader
