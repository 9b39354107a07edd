#pragma once

#include <filesystem>

#include "grader/output/exports/export.hpp"

namespace grader::exports {

/// The file in which GitHub Actions takes a step's summary. Empty anywhere else.
std::filesystem::path step_summary();

/// Writes an export in one step. It replaces an earlier export, any other file only with
/// `overwrite`, and never the teacher's sheet. Throws InputError and Fault.
void save(const Export& made, const std::filesystem::path& path, const Options& options);

}  // namespace grader::exports
