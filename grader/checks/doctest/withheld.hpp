#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/run/environment.hpp"
#include "grader/steps/transcript.hpp"

namespace grader::python {

class Harness;

/// An example without the expected sides of its comparisons. In place of `cube(2) == 8`, the
/// student's process sends the value of `cube(2)`, and the judge asks `_value == 8` of it. See
/// harness/python/withholding.py.
struct Withheld {
  struct Question {
    std::string source;
    std::optional<steps::Code> code;  ///< Absent if only Python can answer it.
    bool is_equation = false;         ///< It asks whether the value equals some plain data.
  };
  std::string source;
  std::vector<Question> questions;
  bool is_whole = false;  ///< The example only shows, or asserts, the answer to its one question.
};

/// By the source of each step that has any. A process with no student's code in it works them out.
/// Throws Fault if that fails.
std::map<std::string, Withheld> withhold(const Assignment& assignment, const Harness& harness,
                                         const RunEnvironment& run_environment,
                                         const sandbox::Limits& limits);

struct Decision {
  bool holds = false;
  std::optional<steps::Comparison> sides;
};

/// Nothing if only Python can tell.
std::optional<Decision> decide(const Withheld::Question& question, const steps::Value& value,
                               const steps::Tolerance& tolerance);

}  // namespace grader::python
