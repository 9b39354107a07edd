#pragma once

#include <filesystem>
#include <string>

#include "grader/run/options.hpp"

namespace grader::programs {

/// Finishes the draft of an import of whole programs. Does nothing to other drafts.
///
/// If a problem package has no time limit, the importer leaves in the draft the solutions that
/// define one. This times them, and writes the limit into the draft's assignment.json. It also
/// builds the validators, so that a broken one stops the import. Returns remarks for the teacher.
std::string settle_time_limits(const std::filesystem::path& folder,
                               const std::filesystem::path& draft, const RunOptions& options);

}  // namespace grader::programs
