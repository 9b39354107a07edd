#pragma once

#include <filesystem>

#include "grader/output/exports/export.hpp"

namespace grader::exports {

/// The file from which GitHub Actions reads a step's summary. Empty outside GitHub Actions.
std::filesystem::path step_summary();

/// Writes an export, each file atomically. An earlier export is replaced, any other file only with
/// `overwrite`, and the teacher's sheet never. Throws InputError and Fault.
void save(const Export& made, const std::filesystem::path& path, const Options& options);

}  // namespace grader::exports
