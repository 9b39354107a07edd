#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/checks/suite/sources.hpp"

namespace grader::suites {

struct UnitRequest {
  const Unit& unit;
  const Workarounds& workarounds;
  std::vector<std::string> flags;
  std::vector<fs::path> readable;
  bool partial;  ///< Whether to set aside what does not compile, and go on.
  std::ptrdiff_t too_many_errors = PTRDIFF_MAX;  ///< This many students_errors() end the build.
};

/// How many of the errors are in the student's files.
std::ptrdiff_t students_errors(const Unit& unit, const std::vector<Diagnostic>& errors);

/// Compiles a unit in `folder` repeatedly, each time without the definitions that the compiler last
/// rejected. The result's `program` is the object file.
///
/// A test is a definition like any other, so one that does not suit the student's code gets a body
/// that reports the error. A template loses only the instance that does not compile.
Build compile_unit(const fs::path& folder, const UnitRequest& request, const Compiler& compiler);

}  // namespace grader::suites
