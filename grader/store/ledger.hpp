#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/store/class_results.hpp"
#include "grader/store/decision.hpp"

// The ledger is the record of a class in RESULTS. It and the overrides decide every mark. All the
// files that people read are made from those two, and can be made again.

namespace grader {

/// What a student handed in, by exercise. The judge sees nothing else about the student.
using SubmittedFiles = std::map<std::string, std::vector<SubmittedFile>>;

/// The result of running one student's files against one version of the tests.
struct Run {
  std::string key;    ///< A hash of all the run's inputs. Names the file with its evidence.
  std::string work;   ///< A hash of the submitted files. Names the file with a copy of them.
  std::string tools;  ///< A hash of the grader, the compiler and the interpreter.
  int round = 0;      ///< Ledger::round when the run was made.

  std::vector<Tally> tallies;  ///< In the order of the ledger's parts.
  std::vector<Message> rescues;
  std::vector<Message> doubts;
};

/// An override's points, the part's maximum and the student's files when the override was first
/// seen. Kept here and not in overrides.csv, so that hand-typed rows are also checked for changes.
struct OverrideBasis {
  Points points;
  Points max;
  std::string files;
};

/// A log entry: the teacher set an override, or removed one.
struct OverrideEvent {
  std::string time;  ///< In UTC. Empty if it is not known.
  std::string student;
  std::string part;
  std::optional<Points> points;  ///< None if the override was removed.
  std::string reason;
};

/// A hash of the submitted code, for each exercise that has any.
using CodeVersions = std::map<std::string, std::string>;

/// When a student handed in, and what follows from it. Times are as clock_text() writes them.
struct Lateness {
  std::string time;                   ///< Empty if it is not known.
  std::optional<int> days_in_moodle;  ///< As in HandInTime.
  std::string code;                   ///< The version of the code that came with `time`.

  std::string deadline;          ///< The student's own. Empty if there is no policy or no time.
  int days = 0;                  ///< The days begun since the deadline that are beyond doubt.
  std::optional<Message> doubt;  ///< Why the teacher should decide the days.
};

/// What the late policy takes, as shares of the student's mark or of full marks.
struct LateRates {
  Fraction per_day;
  Fraction cap;
  bool is_of_maximum = false;

  bool operator==(const LateRates&) const = default;
};

struct LedgerEntry : StudentIdentity {
  std::vector<Message> notes;
  std::string work;  ///< As Run::work, even without a run. Empty if no file was ever read.
  CodeVersions files;
  std::map<std::string, CodeVersions> inputs;  ///< Each input's last code, by its path's hash.
  bool is_gone = false;                        ///< The last input lacked the student's work.

  std::optional<Lateness> lateness;

  std::optional<Run> run;
  Mark::Status status = Mark::Status::graded;  ///< Not `graded` if there is no run.
  std::optional<Message> reason;               ///< Why there is no run.

  std::optional<PreviousMark> previous;
  std::vector<std::string> earlier;  ///< The previous run's key and work, to keep their files.
  std::map<std::string, OverrideBasis> bases;  ///< Those of the overrides, by part.

  /// Empty if nothing was handed in for the exercise.
  std::string files_of(const std::string& exercise) const {
    const auto found = files.find(exercise);
    return found == files.end() ? "" : found->second;
  }
};

struct LedgerPart {
  std::string name;
  std::string exercise;
  Fraction points;
  bool manual = false;
  std::string version;  ///< A hash of all in the assignment that affects the part's outcomes.
  bool has_secret_name = false;

  /// Whether a Decision added the part. Those come last, and stored runs do not have them.
  bool is_added() const { return manual && version.empty(); }
};

/// The options that `grade` was given, for later commands to use. The paths are absolute.
struct GradeSettings {
  std::string assignment;
  std::string submissions;
  std::string roster;
  std::string python;
  std::vector<std::string> choices;
  std::optional<Points> pass_mark;
  bool pages_show_hidden = false;
};

struct Ledger {
  std::string assignment;
  GradeSettings settings;
  int round = 0;  ///< How often the teacher has asked for everything to be run again.
  std::vector<LedgerPart> parts;
  std::vector<LedgerEntry> students;  ///< Sorted by id.

  std::vector<OverrideEvent> override_log;  ///< Oldest first. Entries are never removed.
  std::string sheet_version;                ///< The version of overrides.csv last applied.

  std::optional<LateRates> late_rates;
  Decisions decisions;

  /// The last entry of the journal that is taken in. Set once the marking page has been opened.
  std::optional<std::size_t> journal_serial;

  /// How many of the override log's last entries are newer than `sheet_version`; not stored.
  std::size_t overrides_not_in_sheet = 0;

  /// Where the ledger was read from; not stored. A ledger rebuilt from the other results has the
  /// students and their work, but is good only as the starting point of a regrade.
  enum class Provenance { ledger, copy, rebuilt };
  Provenance provenance = Provenance::ledger;
};

/// Returns the student with that id, or null. `students` must be sorted by id.
template <class Student>
const Student* with_id(const std::vector<Student>& students, const std::string& id) {
  const auto found = std::ranges::lower_bound(students, id, {}, &Student::id);
  return found != students.end() && found->id == id ? &*found : nullptr;
}

template <class Student>
std::optional<std::size_t> position_with_id(const std::vector<Student>& students,
                                            const std::string& id) {
  const Student* found = with_id(students, id);
  return found == nullptr ? std::nullopt : std::optional<std::size_t>(found - students.data());
}

/// The index of the element with that name, if there is one.
template <class Named>
std::optional<std::size_t> position_of(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

/// A student and a part, by their positions in one ledger.
using PartOfStudent = std::pair<std::size_t, std::size_t>;

/// Nothing if the ledger lacks either.
inline std::optional<PartOfStudent> position_of(const Ledger& ledger, const std::string& id,
                                                const std::string& part) {
  const auto student = position_with_id(ledger.students, id);
  const auto at = position_of(ledger.parts, part);
  return student && at ? std::optional(PartOfStudent{*student, *at}) : std::nullopt;
}

}  // namespace grader
