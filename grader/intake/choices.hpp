#pragma once

#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace grader::intake {

/// Gives each `STUDENT:EXERCISE=FILE` to its student, or to everyone if STUDENT is `*`. Returns a
/// warning for each that names nobody, or no exercise: it may be left from an earlier run. Throws
/// InputError for one of another form.
std::vector<Message> hand_out_choices(const std::vector<std::string>& texts,
                                      std::vector<Submission>& submissions,
                                      const Assignment& assignment);

/// Quoted, where it has to be, so that it is safe to paste into a shell.
std::string choice_text(const std::string& student, const std::string& exercise,
                        const std::string& file);

}  // namespace grader::intake
