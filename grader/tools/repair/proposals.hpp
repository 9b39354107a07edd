#pragma once

#include <cstddef>
#include <string>

#include "grader/feedback/style.hpp"
#include "grader/judge/judge.hpp"
#include "grader/store/class_results.hpp"
#include "grader/store/folder.hpp"

namespace grader::repair {

struct Proposals {
  StoredRepairs repairs;
  std::size_t parts = 0;     ///< The parts below full marks that have source code.
  std::size_t searches = 0;  ///< How many of them had to be searched now.
};

/// Looks for a repair of each part that is below full marks. The result of each search is kept in
/// RESULTS at once, by a hash of the code and the tests, so that no search is ever made twice.
/// Throws InputError if the tests have changed since the class was graded.
Proposals propose_repairs(const ResultsFolder& folder, const Ledger& ledger, Judge& judge,
                          std::size_t jobs);

/// Each repair's changed lines and its proposed mark, for a teacher.
std::string repairs_text(const ClassResults& results, const Style& style);

/// What `grader repair --json` prints.
std::string repairs_json(const ClassResults& results);

}  // namespace grader::repair
