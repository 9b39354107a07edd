#pragma once

#include <string_view>

#include "grader/run/runnable.hpp"
#include "grader/run/tools.hpp"

// Whole programs in Python.

namespace grader::python {

/// Checks the files' syntax. The first unit is the entry point.
Runnable build_program(const ProgramSources& sources, Tools& tools);

/// The failure for a non-zero exit, read from the traceback. `code` is all that the student wrote.
Failure explain_exit(const sandbox::Finished& run, std::string_view code);

}  // namespace grader::python
