#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "grader/output/pages/survey.hpp"
#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

// The teacher's view of a student's work, which shows the hidden checks. All are thread-safe.

namespace grader::pages {

/// One part of one student as an HTML fragment: what failed and what it cost, the smallest failing
/// input and the proposed repair, beside highlighted_code(). The line at which the part's own code
/// starts has the attribute data-starts. The fragment has no script and no inline style, and shows
/// neither the student's name nor the teacher's decisions.
std::string teacher_part(const ClassResults& results, const StudentResult& student,
                         const StudentEvidence& evidence, std::size_t part);

/// For teacher.mustache: the same for all of a student's parts, with the teacher's decisions.
View teacher_view(const ClassResults& results, const StudentResult& student,
                  const StudentEvidence& evidence);

/// Files as an HTML fragment, with line numbers. Each line is an `li` with data-file and data-line.
std::string highlighted_code(const std::vector<SourceFile>& files);

/// The style sheet that both fragments need.
std::string teacher_style();

/// A hash that is equal for two students if they fail the same checks of a part in the same ways,
/// and break the same rules. It is 0 if the part has no failure at which the student's code ran.
std::uint64_t hash_of_answers(const PartEvidence& part);

}  // namespace grader::pages
