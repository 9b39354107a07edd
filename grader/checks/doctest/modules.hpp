#pragma once

#include <algorithm>

#include "grader/run/artifact.hpp"

namespace grader::python {

/// An exercise that was handed in as Python. It needs no building.
struct Module : Artifact {
  explicit Module(const Artifact& common) : Artifact(common) {}
};

inline bool is_module(const Artifact& artifact) {
  return dynamic_cast<const Module*>(&artifact) != nullptr;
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
