#pragma once

#include <filesystem>

namespace grader {

/// Copies a draft's files into the assignment's folder. None there is replaced until all are on the
/// disk. Throws Fault.
void publish_draft(const std::filesystem::path& draft, const std::filesystem::path& folder);

}  // namespace grader
