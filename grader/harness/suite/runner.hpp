#pragma once

#include <string>
#include <vector>

// runner.cpp is the `main` of a suite's executable. Each framework has a file that defines the
// first two functions below, and that calls the rest. These files are compiled with the teacher's
// flags, so they are written in C++11.

namespace __grader {

/// Calls listed() for each test, in the order in which the framework would run them.
void list_tests(int argc, char** argv);

/// Runs the named tests. Calls started() and ended() around each.
void run_tests(const std::vector<std::string>& names, int argc, char** argv);

struct TestDescription {
  std::string name;
  std::string group;  ///< The GoogleTest suite, without the names of its instances.
  std::string tags;   ///< Such as `[weight=2][valgrind]`.
  std::size_t line;
  bool is_disabled;
};
void listed(const TestDescription& each);

enum class Result { passed, failed, skipped };

/// The text with the names that the teacher wrote, where the grader has renamed a suite's helpers.
std::string with_original_names(std::string text);

/// Whether `name`, as the framework has it, is one of the `names` to run.
bool is_wanted(const std::string& name, const std::vector<std::string>& names);

/// `may_fail` is for a test that its framework can pass in spite of a failed assertion.
void started(const std::string& name, bool may_fail = false);
void ended(Result result);
void assertion_failed(const std::string& file, std::size_t line, const std::string& text);
void exception_escaped(const std::string& text);

}  // namespace __grader
