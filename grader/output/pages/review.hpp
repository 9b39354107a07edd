#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/output/pages/survey.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// One reason to look at some students before the marks go out.
struct Concern {
  std::string kind;  ///< Its sentences are report.review.KIND and report.advice.KIND.
  bool needs_action = false;
  Students students;
  std::map<std::string, Students> details;  ///< The same students, by the text shown for them.
};

/// The teacher's, or else half marks.
Points pass_mark_of(const ClassResults& results);

/// The concerns that anyone raises, the most pressing first.
std::vector<Concern> review_queue(const ClassResults& results,
                                  const std::vector<Incidents>& incidents);

}  // namespace grader::pages
