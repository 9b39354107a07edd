#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/output/pages/survey.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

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

/// The concerns that apply to at least one student, the most urgent first.
std::vector<Concern> review_queue(const ClassResults& results,
                                  const std::vector<Incidents>& incidents);

}  // namespace grader::pages
