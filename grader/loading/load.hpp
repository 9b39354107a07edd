#pragma once

#include <filesystem>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Reads an assignment from its folder, or from its assignment.json. Throws InputError.
///
/// A file that exists in `draft` is read in place of the folder's own, so that an import can be
/// checked before it replaces anything.
Assignment load_assignment(const std::filesystem::path& path,
                           const std::filesystem::path& draft = {});

}  // namespace grader
