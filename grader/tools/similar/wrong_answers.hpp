#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "grader/store/run_store.hpp"
#include "grader/tools/similar/work.hpp"

namespace grader::similar {

struct SharedAnswer {
  CheckEvidence check;
  std::size_t givers = 0;  ///< How many works give this answer.
};

/// The wrong answers of a graded class to one exercise. A crash, a hang or silence is no answer,
/// since unrelated mistakes and unwritten code all end so.
class WrongAnswers {
 public:
  /// Reads each work's run. One that is missing or damaged has no answers.
  WrongAnswers(const Corpus& corpus, const Ledger& ledger, const RunStore& runs, std::size_t jobs);

  /// The wrong answers that both give and that few others do, the rarest first.
  std::vector<SharedAnswer> shared_by(const Work& a, const Work& b) const;

 private:
  std::vector<std::pair<std::size_t, CheckEvidence>> answers_of(const Work& work) const;

  const RunStore& runs_;
  std::vector<std::string> parts_;
  std::map<std::size_t, std::size_t> givers_;  ///< By the hash of a check and an answer.
  std::size_t max_givers_ = 0;
};

}  // namespace grader::similar
