#pragma once

#include <string>
#include <vector>

#include "grader/util/files.hpp"

namespace grader::suites {

struct Flags {
  std::vector<std::string> kept;  ///< For assignment.json.
  std::vector<fs::path> folders;  ///< Of -I. What is included from them is copied.
};

/// Reads the values of --flag, each of which may hold several flags, as a Makefile's line does.
/// Leaves out those for things that the grader does itself. Throws InputError.
Flags parse_flags(const std::vector<std::string>& values, const fs::path& reference);

/// The -D flags for the settings of a framework that a suite makes with #define.
std::vector<std::string> framework_settings_in(std::string_view text);

}  // namespace grader::suites
