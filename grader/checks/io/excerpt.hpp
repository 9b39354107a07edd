#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// Excerpts to show a person from files of any size. A cut is marked with an ellipsis, and never
// splits a character.

namespace grader::programs {

std::string start_of(const std::filesystem::path& file);

/// The line that holds the byte at `offset`, and a few lines on either side.
std::string excerpt_around(const std::filesystem::path& file, std::uint64_t offset);

/// Whether the file has few lines, and start_of() returns all of it.
bool is_short(const std::filesystem::path& file);

/// The number of the line that holds the byte at `offset`, counting from 1.
std::uint64_t line_at(const std::filesystem::path& file, std::uint64_t offset);

}  // namespace grader::programs
