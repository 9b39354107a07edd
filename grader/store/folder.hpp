#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/store/overrides.hpp"
#include "grader/store/run_store.hpp"
#include "grader/util/descriptor.hpp"

namespace grader {

/// The RESULTS folder. Grading only adds runs to it. Marks change in publish(), which writes to
/// temporary files and then renames them, so a failure or a full disk leaves the folder as it was.
/// If the grader is killed meanwhile, the ledger is either the old or the new one, and the next
/// command makes the other files agree. Only files that the grader wrote are replaced or removed.
class ResultsFolder {
 public:
  /// Does not read or write anything.
  ResultsFolder(fs::path folder, PageWriter pages);

  const fs::path& path() const { return folder_; }
  const RunStore& runs() const { return runs_; }

  /// These throw InputError. Unlike find_ledger(), ledger() also throws for a shard with no
  /// students, and for a ledger that had to be rebuilt. Both take in the journal.
  std::optional<Ledger> find_ledger() const;
  Ledger ledger() const;
  ClassResults results(const Ledger& ledger, const OverrideSheet& sheet) const;

  /// Reads overrides.csv, and corrects it from the ledger's log if it is stale. Publish the sheet
  /// only with that ledger or its successor, since the journal may grow meanwhile. Throws
  /// InputError.
  OverrideSheet overrides(const Ledger& stored) const;

  /// The repairs that `grader repair` found. results() shows those that still apply. Hold the lock
  /// for publishing to replace them. These throw InputError and Fault.
  bool has_repairs() const;
  StoredRepairs repairs() const;
  void keep_repairs(const StoredRepairs& repairs) const;

  /// Creates the folder, and keeps other graders out while the lock is held. Throws InputError if
  /// another grader is running or has graded since `seen` was read, or if the results would replace
  /// files of the user's.
  [[nodiscard]] Descriptor lock_for_grading(const std::optional<Ledger>& seen) const;

  /// Blocks until the lock is free. Hold it from before reading the ledger and the overrides until
  /// publish() returns. Grading takes it only at the end, so overrides can be given meanwhile.
  [[nodiscard]] Descriptor lock_for_publishing() const;

  /// Gives the right to add to the journal. Throws InputError if another process has it.
  [[nodiscard]] Descriptor lock_for_marking() const;

  /// Saves decisions, without waiting for the lock for publishing. Throws Fault.
  void append(const JournalEntry& entry) const;

  /// Text that changes when anyone replaces the ledger or the repairs, or saves overrides.csv.
  std::string sources_stamp() const;

  /// Like publish(), but writes only the ledger and overrides.csv, and so is quick. The next
  /// command makes the other files agree. Returns the warnings.
  std::vector<Message> record(Ledger& ledger, const OverrideSheet& sheet) const;

  /// Whether the published files were made from this ledger and this sheet.
  bool is_published(const Ledger& ledger, const OverrideSheet& sheet) const;

  enum class Occasion { grading, overrides };

  struct Published {
    ClassResults results;
    fs::path history;               ///< The copy of the earlier marks, if grading changed any.
    std::vector<Message> warnings;  ///< About overrides removed, or kept despite the file.
  };

  /// Writes the ledger and every output. After grading, also removes the runs that are no longer
  /// needed. Throws InputError if the overrides do not fit, and Fault if it cannot write.
  Published publish(Ledger ledger, const OverrideSheet& sheet, Occasion occasion) const;

 private:
  fs::path inside(const std::string& name) const { return folder_ / "evidence" / name; }
  std::optional<Ledger> stored_ledger() const;
  std::string stamp() const;

  // `unchanged` has the ids of the students whose own files are current, and are left alone.
  std::vector<std::string> outputs_of(const std::string& id) const;
  std::set<std::string> outputs_of(const Ledger& ledger,
                                   const std::set<std::string>& unchanged) const;
  std::vector<std::string> student_stamps(const ClassResults& results) const;
  fs::path replace_outputs(const Ledger& ledger, const ClassResults& results,
                           const OverrideSheet& sheet, Occasion occasion,
                           const std::set<std::string>& unchanged) const;
  std::vector<Replacement> draft_sources(const Ledger& ledger, const OverrideSheet& sheet,
                                         const TempDir& draft) const;
  bool has_sources(const Ledger& ledger, const OverrideSheet& sheet) const;
  void write_outputs(const ClassResults& results, const fs::path& draft,
                     const std::set<std::string>& unchanged) const;

  fs::path folder_;
  RunStore runs_;
  PageWriter pages_;
};

}  // namespace grader
