#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// What a person is shown of files that may be of any size. A cut is marked with an ellipsis, and
// never splits a character.

namespace grader::programs {

std::string start_of(const std::filesystem::path& file);

/// The line with that byte and a few on either side.
std::string excerpt_around(const std::filesystem::path& file, std::uint64_t offset);

/// Whether start_of() gives all of it, and it takes few lines.
bool is_short(const std::filesystem::path& file);

/// The number of the line with that byte, from 1.
std::uint64_t line_at(const std::filesystem::path& file, std::uint64_t offset);

}  // namespace grader::programs
