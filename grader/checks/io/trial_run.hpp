#pragma once

#include "grader/checks/io/build.hpp"
#include "grader/checks/io/format.hpp"
#include "grader/run/schedule.hpp"

namespace grader::programs {

/// Throws InputError if the options for comparing the step's output are invalid.
void require_sound_options(const Step& step, const Assignment& assignment);

/// Runs a program on one step's input, and judges its output. Throws Fault if the validator fails.
Attempt run_trial(const Step& step, const Program& program, Allowance allowance, Tools& tools);

}  // namespace grader::programs
