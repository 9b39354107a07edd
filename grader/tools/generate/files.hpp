#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/tools/generate/generate.hpp"

namespace grader::generate {

inline constexpr const char* case_file_name = "generated.json";
inline constexpr const char* text_name = "generated.txt";

/// Writes into `draft` the case file, the same checks as a readable doctest, and an assignment.json
/// that lists the case file. Throws InputError if the teacher's own files have the first two names.
void write_draft(const Assignment& assignment, const std::vector<Batch>& batches,
                 const std::filesystem::path& draft);

/// Returns a warning if a part's `generate` setting has changed since its checks were made.
std::optional<std::string> staleness_of(const Assignment& assignment);

/// Returns a warning if some of a part's generated inputs were dropped on loading.
std::optional<std::string> dropped_inputs_of(const Assignment& assignment);

}  // namespace grader::generate
