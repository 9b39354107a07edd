#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/tools/generate/generate.hpp"

namespace grader::generate {

inline constexpr const char* case_file_name = "generated.json";
inline constexpr const char* text_name = "generated.txt";

/// Writes the case file, the same checks as a doctest to read, and an assignment.json that lists
/// the first, into `draft`. Throws InputError if the assignment has files of the teacher's own by
/// those names.
void write_draft(const Assignment& assignment, const std::vector<Batch>& batches,
                 const std::filesystem::path& draft);

/// A sentence if some part's `generate` is no longer what its checks were made from.
std::optional<std::string> staleness_of(const Assignment& assignment);

/// A sentence if some part has generated inputs that loading has left out.
std::optional<std::string> dropped_inputs_of(const Assignment& assignment);

}  // namespace grader::generate
