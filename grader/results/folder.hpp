#pragma once

#include <optional>
#include <string>

#include "grader/results/overrides.hpp"
#include "grader/results/run_store.hpp"
#include "grader/util/descriptor.hpp"

namespace grader {

/// RESULTS. Grading only adds to its runs. Marks change in publish(), which writes everything aside
/// and then renames it, so a failure or a full disk leaves the folder as it was. If the renaming is
/// cut short, the ledger is the old one or the new one, and the next command makes the rest agree.
class ResultsFolder {
 public:
  /// Touches nothing yet.
  ResultsFolder(fs::path folder, PageWriter write_pages);

  const fs::path& path() const { return folder_; }
  const RunStore& runs() const { return runs_; }

  /// These throw InputError. Only find_ledger() gives that of a shard with no students.
  std::optional<Ledger> find_ledger() const;
  Ledger ledger() const;
  OverrideSheet overrides() const;
  ClassResults results(const Ledger& ledger, const OverrideSheet& sheet) const;

  /// The assignment whose results are here. Empty if there are none.
  std::string assignment() const;

  /// Makes the folder, and keeps other graders out while the lock lives. Throws InputError if one
  /// is at work or has graded since `seen` was read, or if the folder holds things of the user's
  /// that the results would replace.
  [[nodiscard]] Descriptor lock_for_grading(const std::optional<Ledger>& seen) const;

  /// Waits its turn. To be held from before the ledger and the overrides are read until publish()
  /// returns. A grader takes it only at its end, so overrides can be given meanwhile.
  [[nodiscard]] Descriptor lock_for_publishing() const;

  /// Whether the files that people read were made from these.
  bool is_published(const Ledger& ledger, const OverrideSheet& sheet) const;

  enum class Occasion { grading, override, grading_and_override, hand_edit };

  struct Published {
    ClassResults results;
    fs::path history;  ///< Where the earlier marks went, if grading changed any.
  };

  /// After grading, it also removes the runs that are no longer needed. Throws InputError if the
  /// overrides do not fit, and Fault if it cannot write.
  Published publish(Ledger ledger, const OverrideSheet& sheet, Occasion occasion) const;

 private:
  fs::path inside(const std::string& name) const { return folder_ / "evidence" / name; }
  std::string stamp() const;
  Published replace_outputs(const Ledger& ledger, const OverrideSheet& sheet,
                            Occasion occasion) const;
  void write_outputs(const ClassResults& results, const fs::path& draft) const;
  fs::path keep_history(const fs::path& draft) const;

  fs::path folder_;
  RunStore runs_;
  PageWriter write_pages_;
};

}  // namespace grader
