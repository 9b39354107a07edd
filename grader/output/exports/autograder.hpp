#pragma once

#include <filesystem>
#include <vector>

#include "grader/output/exports/export.hpp"

namespace grader::exports {

/// Gradescope's autograder zip: the scripts in autograder/, the whole assignment, and this very
/// program, since Gradescope's Ubuntu has too old a Boost to build it. Of the `extras`, the shell
/// scripts run when Gradescope builds its image. Throws InputError and Fault.
Export gradescope_autograder(const Assignment& assignment,
                             const std::vector<std::filesystem::path>& extras,
                             const Options& options);

}  // namespace grader::exports
