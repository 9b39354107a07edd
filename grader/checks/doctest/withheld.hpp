#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/run/environment.hpp"
#include "grader/steps/transcript.hpp"

namespace grader::python {

class Harness;

/// An example with the expected values of its comparisons removed. For `cube(2) == 8`, the
/// student's process sends the value of `cube(2)`, and the judge evaluates the question `_value ==
/// 8`. See harness/python/withholding.py.
struct Withheld {
  struct Question {
    std::string source;
    std::optional<steps::Code> code;  ///< Absent if only Python can evaluate the question.
    bool is_equation = false;         ///< The question is whether the value equals plain data.
  };
  std::string source;
  std::vector<Question> questions;
  bool is_whole = false;  ///< The example only shows or asserts the answer to its one question.
};

/// Returns the examples that have values to withhold, by source. A process without any student's
/// code works them out. Throws Fault if that fails.
std::map<std::string, Withheld> withhold(const Assignment& assignment, const Harness& harness,
                                         const RunEnvironment& run_environment,
                                         const sandbox::Limits& limits);

struct QuestionResult {
  bool holds = false;
  std::optional<steps::Comparison> sides;
};

/// Answers a question about `value`. Returns nothing if only Python can answer it.
std::optional<QuestionResult> decide(const Withheld::Question& question, const steps::Value& value,
                                     const steps::Tolerance& tolerance);

}  // namespace grader::python
