#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "grader/store/class_results.hpp"

// The teacher's view of a student's work, which shows the hidden checks. All are thread-safe.
// The fragments need the style sheet style_of("teacher_part").

namespace grader::pages {

/// One part of one student as an HTML fragment: what failed and what it cost, the smallest failing
/// input and the proposed repair, beside highlighted_code(). The line at which the part's own code
/// starts has the attribute data-starts. The fragment has no script and no inline style, and shows
/// neither the student's name nor the teacher's decisions.
std::string teacher_part(const ClassResults& results, const StudentResult& student,
                         const StudentEvidence& evidence, std::size_t part);

/// Files as an HTML fragment, with line numbers. Each line is an `li` with data-file and data-line.
std::string highlighted_code(const std::vector<SourceFile>& files);

/// A hash that is equal for two students if they fail the same checks of a part in the same ways,
/// and break the same rules. It is 0 if the part has no failure at which the student's code ran.
std::uint64_t hash_of_answers(const PartEvidence& part);

}  // namespace grader::pages
