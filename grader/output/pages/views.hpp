#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/code_view.hpp"
#include "grader/output/pages/survey.hpp"
#include "grader/store/disclosed_result.hpp"

// The data for each template.

namespace grader::pages {

/// For report.mustache.
View report_view(const ClassResults& results, const ClassFindings& findings);

/// For review.mustache: the checks that most of the class fails in the same way, by part.
View::List warnings_view(const ClassResults& results, const ClassFindings& findings);

/// For spread.mustache: the class's figures and its histogram. False if nobody has a mark.
View spread_view(const ClassResults& results);

/// For marks.mustache: a row for each student.
View marks_view(const ClassResults& results, const std::vector<Concern>& queue);

/// For repairs.mustache: the first of the class's proposals. False if there are none.
View proposals_view(const ClassResults& results);

/// For clusters.mustache and smallest.mustache: a card for each group of students who fail alike.
View::List clusters_view(const ClassResults& results, const std::vector<Cluster>& clusters);

/// For checks.mustache: every check's figures and commonest failures, by part.
View::List checks_view(const ClassResults& results, const ClassFindings& findings);

/// For people.mustache: links to the teacher's pages about the first few students, at `part` if it
/// is given, and the row numbers that select them all in the table of marks.
View people_view(const ClassResults& results, const Students& students,
                 std::optional<std::size_t> part);

/// For student.mustache. It is given only what the student may read, so it cannot reveal more.
View student_view(const std::string& assignment, const DisclosedResult& shown);

/// For teacher.mustache: what teacher_part() shows for every part, with the teacher's decisions.
View teacher_view(const ClassResults& results, const StudentResult& student,
                  const StudentEvidence& evidence);

/// For heading.mustache, parts.mustache and examples.mustache: the student, the total, and why it
/// differs from the sum of the parts. Each of `parts` has the fields of marking_view().
View total_view(const std::string& assignment, const DisclosedResult& shown, View::List parts);

/// For parts.mustache and decisions.mustache: a part's mark and the teacher's decisions on it.
View marking_view(const PartResult& part, const DisclosedPart& evidence, std::size_t index);

/// For losses.mustache, which only the teacher sees: a part's broken rules and failed checks, each
/// with what it cost, its smallest failing input and its repair.
View losses_view(const PartResult& part, const PartEvidence& evidence);

/// For failures.mustache: the first few steps that failed, each once, with a count of the later
/// checks that needed its result.
View failures_view(const std::vector<CheckEvidence>& failures);

/// A failed check's FailureView, for failure.mustache.
View failure_view(const CheckEvidence& check);

/// For repair.mustache: a part's repair as a diff, with its points. False if the part has none.
View repair_view(const PartResult& part);

/// For prose.mustache: a message's text, with the lines that quote code set apart. A line that is
/// only a caret becomes a mark in the code above it, which stays in place when that line wraps.
View prose_view(std::string_view text);
View::List prose_views(const std::vector<Message>& messages);

/// How a part went, as the style sheets name it: "full", "some", "none" or "open".
const char* standing_of(const PartResult& part);

/// As counted(), but false if the count is 0.
inline View if_any(const std::string& key, std::size_t count) {
  return count > 0 ? View(counted(key, count)) : View();
}

/// The message `key` with the blanks {some} and {all}.
inline Message some_of(const std::string& key, std::size_t some, std::size_t all) {
  return {key, {{"some", std::to_string(some)}, {"all", std::to_string(all)}}};
}

}  // namespace grader::pages
