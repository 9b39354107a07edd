#pragma once

#include <string>

#include "grader/cli/command.hpp"
#include "grader/output/exports/export.hpp"

namespace grader::cli {

Option visibility_option(exports::Options& options);

/// Saves an export, and prints its log, summary and warnings.
void deliver(const exports::Export& made, const std::string& output,
             const exports::Options& options);

}  // namespace grader::cli
