#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/feedback/evidence.hpp"
#include "grader/intake/submission.hpp"
#include "grader/outcome/mark.hpp"

// A graded class, with the teacher's decisions applied. Every table, page and export is made from
// these, so a mark is the same number in all of them.
//
// A part's mark is its override, or else the tests' mark, plus its rubric items. The total is the
// sum of the parts, less the late penalty, plus the adjustments. Each stays between 0 and its
// maximum, and is rounded once. Students may read the text of every decision about them.

namespace grader {

struct ClassPart {
  std::string name;
  std::string exercise;
  Points max;
  bool manual = false;
  bool is_added = false;  ///< The teacher added it in the marking page.
};

/// A mark that the teacher gave in place of the tests' mark.
struct PartOverride {
  std::string reason;
  bool is_stale = false;  ///< The student's files have changed since the override.
  Points points;          ///< The part's score, unless it also has rubric items.
};

/// A rubric item that the teacher gave to a part.
struct AppliedItem {
  std::string text;
  Points points;          ///< Negative for a deduction. Print it with signed_text().
  bool is_stale = false;  ///< The student's files have changed since it was given.
};

/// The teacher's comment on a line of code. It changes no mark.
struct LineComment {
  std::string file;  ///< The name of one of the exercise's ExerciseEvidence::sources.
  int line = 0;      ///< From 1.
  std::string text;
  bool is_stale = false;  ///< The files have changed since, so the line may be another, or gone.
};

/// Points that the teacher added to a student's total, or took from it.
struct Adjustment {
  Points points;  ///< Negative for a deduction.
  std::string reason;
};

/// What the late policy takes from a student's total.
struct LatePenalty {
  int days = 0;   ///< Days begun since the student's deadline. At least 1.
  Points points;  ///< What it took, rounded for showing. Not negative.
};

/// Formats points with their sign: +0.5, -1, 0.
std::string signed_text(Points points);

/// A word or two in the reader's language.
std::string words_for(Verdict verdict);
std::string words_for(Mark::Status status);

/// The fewest edits after which a part passes every check. It changes no mark until the teacher
/// accepts it, and a student may see it only then.
struct Repair {
  std::string file;
  int edits = 0;
  std::string diff;  ///< A unified diff of the file as it was handed in.
  Points proposed;
  std::string reason;  ///< An override with this reason accepts the repair.
  bool is_accepted = false;
};

/// A part's mark, with its override and its rubric items applied.
struct PartResult : PartMark {
  std::optional<Points> automatic;  ///< The mark that the tests give, if any.
  std::optional<PartOverride> overridden;
  std::optional<Repair> repair;
  std::optional<Message> alias;       ///< What students see in place of a hidden suite's name.
  std::vector<AppliedItem> items;     ///< In the rubric's order.
  std::vector<LineComment> comments;  ///< By file and line.

  std::string name_for_students() const;

  bool is_by_teacher() const { return overridden || !items.empty(); }
  bool has_decisions() const { return is_by_teacher() || !comments.empty(); }

  /// Whether it has a repair that the teacher has neither accepted nor overruled with a mark.
  bool has_proposal() const { return repair && !overridden; }

  /// A part that is worth no points has them all even when it fails, so its verdict decides.
  bool has_full_marks() const {
    return score >= max && (max > Points{} || verdict == Verdict::passed);
  }
};

/// A student's mark before the last regrade that changed it.
struct PreviousMark {
  Mark::Status status = Mark::Status::graded;
  std::optional<Points> score;
  Points max;
};

struct StudentIdentity {
  std::string id;
  std::string name;     ///< Empty unless a download or a roster gives it.
  Lms lms = Lms::none;  ///< If set, `id` is the student's number in this LMS.
  std::string group;

  const std::string& name_or_id() const { return name.empty() ? id : name; }

  /// The id and the name, as one printable line.
  std::string label() const;
};

struct StudentResult : StudentIdentity, Mark {
  std::vector<PartResult> parts;  ///< In the order of the class's parts.

  std::vector<Message> notes;    ///< Such as that the work was late.
  std::vector<Message> rescues;  ///< What the grader had to do to find or read the files.
  std::vector<Message> doubts;   ///< What the teacher should look at before trusting the score.
  std::optional<PreviousMark> previous;

  std::optional<LatePenalty> late;      ///< Already taken from `score`.
  std::vector<Adjustment> adjustments;  ///< Already added to `score`.

  /// Sentences for the student on why `score` is not the sum of the parts: the late penalty, and
  /// then each adjustment. Empty if there are none.
  std::vector<Message> changes_to_total() const;

  /// The exact total converted to another scale, rounded once, half up, and never up to full marks.
  /// On the assignment's own scale, this equals `score`.
  std::optional<Points> out_of(Points scale) const;
};

/// Whether one of StudentResult::doubts is about late work, or about a decision of the marking page
/// that is older than the code.
bool is_about_decision(const Message& doubt);

struct ClassResults {
  std::string assignment;
  std::string tests_version;  ///< Changes with anything that affects outcomes, but not points.
  std::vector<ClassPart> parts;
  Points max;
  std::optional<Points> pass_mark;  ///< On the scale of `max`. Absent unless the teacher set it.
  bool pages_show_hidden = false;   ///< Whether students may see the hidden checks.
  bool has_similar_page = false;    ///< Whether RESULTS has similar.html.
  std::vector<StudentResult> students;  ///< Sorted by id. Never empty.

  /// Reads one student's sources and checks, which are too large to hold for a whole class. The
  /// result's parts follow `parts`, and have no checks if nothing was run. Thread-safe.
  std::function<StudentEvidence(const StudentResult&)> evidence;
};

/// The functions that make report.html and the students' pages.
struct PageWriter {
  /// Writes the pages into an empty folder, from which they are then moved into RESULTS. Leaves
  /// out the pages of the students whose ids are in `unchanged`.
  std::function<void(const ClassResults&, const std::filesystem::path& folder,
                     const std::set<std::string>& unchanged)>
      write;

  /// The paths of a student's pages in that folder.
  std::function<std::vector<std::string>(const std::string& id)> paths_of;
};

}  // namespace grader
