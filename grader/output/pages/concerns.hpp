#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/store/class_results.hpp"

namespace grader::pages {

/// Indexes into ClassResults::students, in ascending order.
using Students = std::vector<std::size_t>;

/// What the review queue says of some students, and the part that it is about, if any.
using Detail = std::pair<std::string, std::optional<std::size_t>>;

/// One reason to look at some students before the marks go out.
struct Concern {
  std::string kind;  ///< Selects the messages report.review.KIND and report.advice.KIND.
  bool needs_action = false;
  Students students;
  std::map<Detail, Students> details;  ///< The same students.
};

/// The pass mark that the teacher set, or else half of full marks.
Points pass_mark_of(const ClassResults& results);

/// The reasons to look at one student, by Concern::kind.
using StudentConcerns = std::multimap<std::string, Detail>;

StudentConcerns concerns_about(const StudentResult& student, const StudentEvidence& evidence,
                               Points pass_mark);

/// The concerns that apply to at least one of the students, the most urgent first.
std::vector<Concern> review_queue(const std::vector<StudentConcerns>& students);

}  // namespace grader::pages
