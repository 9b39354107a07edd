#pragma once

#include <string>
#include <vector>

#include "grader/judge/outcome.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/scoring/mark.hpp"
#include "grader/util/files.hpp"

namespace grader {

/// RESULTS while a class is graded into it. Earlier results stay as they are until commit(), so a
/// run that is killed, or that throws, loses nothing. That is why the destructor does not commit.
class ResultsFolder {
 public:
  /// Throws InputError if the folder cannot be made.
  ResultsFolder(const fs::path& folder, const Assignment& assignment);

  /// Writes one student's record aside, so that it need not stay in memory. From any thread.
  void add(const SubmissionOutcomes& outcomes, const Mark& mark) const;

  /// Puts the records in place, then grades.csv, and results.json last.
  void commit(const std::vector<Mark>& marks) const;

 private:
  fs::path folder_;
  const Assignment& assignment_;
  TempDir draft_;
  sandbox::Janitor janitor_;
};

}  // namespace grader
