#pragma once

#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace grader::intake {

/// Adds each `STUDENT:EXERCISE=FILE` to that student's submission, or to all if STUDENT is `*`. A
/// choice with an unknown student or exercise only gets a warning, since it may be left from an
/// earlier run. Throws InputError for a text of any other form.
std::vector<Message> hand_out_choices(const std::vector<std::string>& texts,
                                      std::vector<Submission>& submissions,
                                      const Assignment& assignment);

/// Returns `STUDENT:EXERCISE=FILE`, quoted if needed so that it is safe to paste into a shell.
std::string choice_text(const std::string& student, const std::string& exercise,
                        const std::string& file);

}  // namespace grader::intake
