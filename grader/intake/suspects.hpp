#pragma once

#include <vector>

#include "grader/intake/inventory.hpp"
#include "grader/intake/submission.hpp"

namespace grader::intake {

/// Files that no exercise uses, and that the teacher should know of before one is called missing.
struct Suspects {
  std::vector<const File*> likely;     ///< Code that could earn marks.
  std::vector<const File*> documents;  ///< Those that the work may be in, such as ex1.pdf.
  const File* remote = nullptr;  ///< Something else that may have been meant, such as ex1.cpp~.
};

Suspects find_suspects(const Exercise& exercise, const Inventory& inventory,
                       const std::vector<Choice>& choices, const Assignment& assignment);

/// Sources that no exercise uses, with names that start as this one's does: ex1_final.cpp.
std::vector<const File*> find_drafts(const Exercise& exercise, const Inventory& inventory,
                                     const std::vector<Choice>& choices,
                                     const Assignment& assignment);

/// Whether it is to be run as it is, and not read as source.
bool is_executable(const File& file, const Exercise& exercise);

}  // namespace grader::intake
