#pragma once

#include <vector>

#include "grader/checks/suite/test_run.hpp"

namespace grader::suites {

/// A test, and what running it with the reference showed.
struct SurveyedTest : ListedTest {
  bool is_skipped = false;  ///< It is disabled, or it skips itself.
  bool passes = false;
  bool passes_when_empty = false;  ///< It also passes once every function's body is emptied.
  std::vector<std::size_t> after;  ///< The tests that must run first, in the same process.
  double seconds = 0;
  std::size_t printed_bytes = 0;
};

/// Lists a suite's tests and runs each with the reference. Removes from `suite` the data files that
/// are only the output of an earlier run. Throws InputError if the two do not build together.
std::vector<SurveyedTest> survey(Suite& suite, const Exercise& exercise,
                                 const std::vector<SourceFile>& reference, Tools& tools);

}  // namespace grader::suites
