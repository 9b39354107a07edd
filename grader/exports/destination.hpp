#pragma once

#include <filesystem>

#include "grader/exports/export.hpp"

namespace grader::exports {

/// Writes an export in one step. It replaces an earlier export, any other file only with
/// `overwrite`, and never the teacher's sheet. Throws InputError and Fault.
void save(const Export& made, const std::filesystem::path& file, const Options& options);

}  // namespace grader::exports
