#pragma once

#include <string>

#include "grader/assignment/import_request.hpp"
#include "grader/run/options.hpp"
#include "grader/util/files.hpp"

namespace grader::suites {

/// Copies the suites and what they need into `draft`, asks their framework for their tests, and
/// writes the JSON. Returns what to tell the teacher. Throws InputError.
std::string import_suites(const ImportRequest& request, const fs::path& draft,
                          const RunOptions& options);

}  // namespace grader::suites
