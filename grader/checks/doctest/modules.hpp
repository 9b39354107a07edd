#pragma once

#include <algorithm>

#include "grader/checks/doctest/doctest.hpp"

namespace grader::python {

/// Whether the exercise was handed in as Python, which needs no building.
inline bool is_module(const Artifact& artifact) {
  return artifact.kind == &doctest_checks();
}

/// The files of all the modules, which may import each other.
inline std::vector<SourceFile> python_sources(const Artifacts& artifacts) {
  std::vector<SourceFile> all;
  for (const auto& [name, artifact] : artifacts) {
    for (const SourceFile& file : artifact->sources) {
      if (is_module(*artifact) && std::ranges::count(all, file.name, &SourceFile::name) == 0) {
        all.push_back(file);
      }
    }
  }
  return all;
}

}  // namespace grader::python
