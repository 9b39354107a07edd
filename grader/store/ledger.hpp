#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/store/class_results.hpp"

// What RESULTS remembers of a class. The ledger and the overrides decide every mark; all the files
// that people read are made from them, and can be made again.

namespace grader {

/// What a student handed in, by exercise: all that the judge gets to see of them.
using SubmittedFiles = std::map<std::string, std::vector<SubmittedFile>>;

/// What came of running one student's files against one version of the tests.
struct Run {
  std::string key;    ///< A hash of all that it depends on. Names the file with its evidence.
  std::string work;   ///< A hash of the submitted files. Names the file with a copy of them.
  std::string tools;  ///< A hash of the grader, the compiler and the interpreter.
  int round = 0;      ///< The ledger's, at the time.

  std::vector<Tally> tallies;  ///< In the order of the ledger's parts.
  std::vector<Message> rescues;
  std::vector<Message> doubts;
};

/// How things stood when an override was first seen. Kept here and not in the overrides file, so
/// that a row typed by hand is watched as well.
struct Anchor {
  Points points;
  Points max;
  std::string files;
};

/// The teacher set a part's mark, or took that back.
struct OverrideEvent {
  std::string time;  ///< In UTC. Empty if it is not known.
  std::string student;
  std::string part;
  std::optional<Points> points;  ///< None if the override was removed.
  std::string reason;
};

/// By exercise, a hash of the code that there is.
using CodeVersions = std::map<std::string, std::string>;

struct LedgerEntry : StudentIdentity {
  std::vector<Message> notes;
  std::string work;  ///< As a run's, also if there is no run. Empty if no file was ever read.
  CodeVersions files;
  std::map<std::string, CodeVersions> inputs;  ///< What each input last had, by a hash of its path.
  bool is_gone = false;                        ///< The last input did not have their work.

  std::optional<Run> run;
  Mark::Status status = Mark::Status::graded;  ///< Another if there is no run,
  std::optional<Message> reason;               ///< and why.

  std::optional<PreviousMark> previous;
  std::vector<std::string> earlier;       ///< The key and the work of the run before, to keep them.
  std::map<std::string, Anchor> anchors;  ///< By part.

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
  std::string version;  ///< A hash of all in the assignment that its outcomes depend on.
};

/// What `grade` was told, for the commands that follow it. The paths are absolute.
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

  std::vector<OverrideEvent> override_log;  ///< The oldest first. It only grows.
  std::string sheet_version;                ///< That of overrides.csv, when it was last applied.

  /// Where it was read from, which is not stored. One that was rebuilt from the other results has
  /// the students and their work, and is fit only for a regrade to start from.
  enum class Source { ledger, copy, rebuilt };
  Source source = Source::ledger;
};

/// The one with that id among some that are sorted by it, or null.
template <class Student>
const Student* with_id(const std::vector<Student>& students, const std::string& id) {
  const auto found = std::ranges::lower_bound(students, id, {}, &Student::id);
  return found != students.end() && found->id == id ? &*found : nullptr;
}

/// Where the one with that name is, if it is there.
template <class Named>
std::optional<std::size_t> position_of(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

}  // namespace grader
