#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/assignment_files.hpp"

namespace grader {

/// How to build an exercise that C++ test suites check.
struct SuiteSettings {
  std::vector<std::string> flags;
  std::vector<GivenFile> sources;  ///< Given sources, which are linked with every suite.
};

/// One file of tests, with the files that only it needs. It becomes one executable.
struct Suite {
  std::string framework;
  std::vector<GivenFile> code;  ///< The file of tests, then its headers and their sources.
  std::vector<GivenFile>
      data;  ///< Each is named as the tests open it, perhaps with a leading `..`.

  std::vector<fs::path> data_files() const;
};

/// One test of a suite. Its step's `source` is the test's name.
struct SuiteTest {
  std::shared_ptr<const Suite> suite;
  bool no_leaks = false;                         ///< A leak or a memory error fails the test.
  std::optional<std::chrono::microseconds> cpu;  ///< Set if the test has a time limit of its own.
};

/// Reads an exercise's `suite`.
std::shared_ptr<const SuiteSettings> read_suite_settings(const JsonView& field,
                                                         const AssignmentFiles& files);

/// Reads a case's `suite`.
std::shared_ptr<const Suite> read_suite(const JsonView& field, const AssignmentFiles& files);

/// Reads a step's `test`.
std::shared_ptr<const SuiteTest> read_suite_test(const JsonView& field,
                                                 std::shared_ptr<const Suite> suite);

}  // namespace grader
