#pragma once

#include <filesystem>

namespace grader {

/// Copies a draft's files into the assignment's folder. No existing file is replaced until all the
/// copies are on disk. Throws Fault.
void publish_draft(const std::filesystem::path& draft, const std::filesystem::path& folder);

}  // namespace grader
