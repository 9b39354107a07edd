#pragma once

#include <vector>

#include "grader/intake/inventory.hpp"
#include "grader/intake/submission.hpp"

namespace grader::intake {

/// Files that no exercise uses, which the teacher should see before an exercise is called missing.
struct UnusedFiles {
  std::vector<const File*> likely;     ///< Code that could earn marks.
  std::vector<const File*> documents;  ///< Documents that may hold the work, such as ex1.pdf.
  const File* remote = nullptr;        ///< A less likely candidate, such as ex1.cpp~.
};

UnusedFiles find_unused(const Exercise& exercise, const Inventory& inventory,
                        const std::vector<Choice>& choices, const Assignment& assignment);

/// Returns the unused sources whose names start with the exercise's, such as ex1_final.cpp.
std::vector<const File*> find_drafts(const Exercise& exercise, const Inventory& inventory,
                                     const std::vector<Choice>& choices,
                                     const Assignment& assignment);

/// Whether the file should be run as it is, and not read as source.
bool is_executable(const File& file, const Exercise& exercise);

}  // namespace grader::intake
