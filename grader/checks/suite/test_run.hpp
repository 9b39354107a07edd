#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/checks/suite/builder.hpp"

namespace grader::suites {

struct ListedTest {
  std::string name;
  std::string group;  ///< The GoogleTest suite. Empty for other frameworks.
  std::string tags;
  int line = 0;
  bool is_disabled = false;
};

/// What one process of a suite's executable reported.
struct TestRun {
  enum class TestStatus { unfinished, passed, failed, skipped, absent };
  struct Assertion {
    std::string file;
    int line;
    std::string text;
  };

  TestStatus status = TestStatus::unfinished;
  std::vector<ListedTest> listed;
  std::vector<Assertion> assertions;     ///< The first few that failed.
  std::optional<std::string> exception;  ///< One that the test did not catch.
  bool leaks = false;
  bool reached_main = false;
  std::optional<Diagnostic> last_global;  ///< The last that was announced. See `broken_global`.

  // Why the test is unfinished. The first that is set is the most precise.
  std::optional<Diagnostic> set_aside;
  std::optional<std::string> undefined;
  std::optional<Failure> ending;

  std::string standard_output;
  std::string standard_error;
  sandbox::Usage usage;
  std::vector<fs::path> overwritten;  ///< The suite's data files that the test wrote to.
};

/// Starts the message of the error that stands for a global whose construction fails. The global's
/// name and a quote follow.
inline const std::string broken_global = "the program cannot construct '";

/// Runs the named tests in a new process, which is stopped after `allowance`. Only the last test
/// counts. With no names, lists the tests. `variables` are added to the environment.
TestRun run_tests(const SuiteProgram& executable, const Suite& suite,
                  const std::vector<std::string>& names, const RunLimits& limits,
                  sandbox::Duration allowance, const Tools& tools,
                  const std::vector<std::string>& variables = {});

}  // namespace grader::suites
