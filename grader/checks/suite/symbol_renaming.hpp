#pragma once

#include <string>
#include <vector>

#include "grader/checks/suite/sources.hpp"

namespace grader::suites {

/// Ends the name of a symbol that must not be linked under its own.
inline const std::string apart_suffix = "__apart";

/// A compiled unit.
struct UnitObject {
  Unit unit;
  std::string key;  ///< In the cache.
  Build build;
};

/// The objects to link, of which some are copies in `folder` with these symbols renamed:
///
/// - in a student's objects, those of the `closed` namespaces and the C functions that
///   the `runner` calls, so that their code can neither use the framework nor take its place;
/// - a student's global `int read`, which would be taken for the C library's function;
/// - what a suite's own files define, if the student's do too.
std::vector<fs::path> objects_to_link(const std::vector<UnitObject>& objects, const Names& closed,
                                      const fs::path& runner, const fs::path& folder,
                                      const Compiler& compiler);

}  // namespace grader::suites
