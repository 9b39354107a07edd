#pragma once

#include <filesystem>
#include <vector>

#include "grader/output/exports/export.hpp"

namespace grader::exports {

/// Makes Gradescope's autograder zip: the scripts in autograder/, the assignment, and the running
/// grader itself, since Gradescope's Boost is too old to build it. Shell scripts among the `extras`
/// run when Gradescope builds its image. Throws InputError and Fault.
Export gradescope_autograder(const Assignment& assignment,
                             const std::vector<std::filesystem::path>& extras,
                             const Options& options);

}  // namespace grader::exports
