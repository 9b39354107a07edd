#pragma once

#include <set>

#include "grader/assignment/check_format.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"

namespace grader::suites {

/// How to build an exercise that C++ test suites check.
struct SuiteSettings {
  std::vector<std::string> flags;
  std::vector<GivenFile> sources;  ///< Given sources, which are linked with every suite.
};

/// Changes to the build of one student's code, which keep a fault to the tests that reach it.
struct Workarounds {
  std::set<std::string> renamed_helpers;  ///< The student has something of each of these names.
  bool emits_vtables = false;
  bool announces_globals = false;
  std::vector<Diagnostic> broken_globals;  ///< Each stops the program from starting.

  bool operator==(const Workarounds&) const = default;
};

/// One file of tests, with the files that only it needs. It becomes one executable.
struct Suite {
  std::string framework;
  std::vector<GivenFile> code;  ///< The file of tests, then its headers and their sources.
  std::vector<GivenFile>
      data;  ///< Each is named as the tests open it, perhaps with a leading `..`.
  std::set<std::string> helpers;  ///< What it defines only for its own use.
  bool opens_framework = false;   ///< The reference names the framework, so students' code may.

  /// If set, the parameterised tests are left out, but for those of this `Instances/Suite`.
  std::optional<std::string> only_instances;
  Workarounds workarounds;
};

/// One test of a suite. Its step's `source` is the test's name.
struct SuiteTest : StandaloneCheck {
  std::shared_ptr<const Suite> suite;
  std::optional<std::chrono::microseconds> cpu;  ///< Set if the test has a time limit of its own.
};

/// An exercise's and a case's `suite`, and a step's `test`.
const CheckFormat& suite_format();

/// The exercise must be of this kind.
const SuiteSettings& settings_of(const Exercise& exercise);

/// Null for a step of another kind.
const SuiteTest* test_of(const Step& step);

}  // namespace grader::suites
