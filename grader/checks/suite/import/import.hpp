#pragma once

#include <string>
#include <vector>

#include "grader/run/options.hpp"
#include "grader/util/files.hpp"

namespace grader::suites {

/// The options of `grader import`. What is left empty stays as the assignment has it.
struct ImportRequest {
  std::vector<fs::path> files;
  std::vector<fs::path> hidden;
  std::vector<fs::path> given;
  std::vector<std::string> flags;
  std::vector<std::string> points;  ///< Each is PART=N.
  fs::path folder;
  fs::path reference;
  fs::path starter;
  std::string module;
  std::string name;
};

/// Whether any file to import is C++.
bool has_suites(const ImportRequest& request);

/// Copies the suites and what they need into `draft`, asks their framework for their tests, and
/// writes the JSON. Returns what to tell the teacher. Throws InputError.
std::string import_suites(const ImportRequest& request, const fs::path& draft,
                          const RunOptions& options);

}  // namespace grader::suites
