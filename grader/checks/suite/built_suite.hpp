#pragma once

#include <map>
#include <optional>
#include <string>

#include "grader/checks/suite/wording.hpp"
#include "grader/run/artifact.hpp"

namespace grader::suites {

/// A student's files, built with one suite. Each executable is made when it is first needed.
class BuiltSuite {
 public:
  BuiltSuite(const Case& tests, Suite suite, const Artifact& artifact, Tools& tools);

  const Wording& wording() const { return wording_; }

  /// If memory is checked, most students need only the build with sanitizers.
  const SuiteProgram& first_build() const;
  const SuiteProgram& plain() const { return build(Sanitizers::off); }
  const SuiteProgram& sanitized() const { return build(Sanitizers::on); }

  RunLimits limits_of(const Step& step) const;

  TestRun run(const SuiteProgram& executable, const Step& step, sandbox::Duration allowance,
              const std::vector<std::string>& variables = {}) const;

  /// Runs the test with sanitizers and all the time that they may need.
  TestRun run_sanitized(const Step& step) const;

  /// `run` must have been with sanitizers.
  CrashLog log_of(const TestRun& run) const;

  /// Starts the program, and has it list its tests. Nothing if there is no program.
  std::optional<TestRun> list(const SuiteProgram& executable) const;

  /// The globals without which the program starts. Empty if it starts with them, or never does.
  std::vector<Diagnostic> broken_globals() const;

 private:
  const SuiteProgram& build(Sanitizers sanitizers) const;
  SuiteProgram build(const Suite& suite, Sanitizers sanitizers) const;

  const Case& case_;
  Suite suite_;
  const Artifact& artifact_;
  Tools& tools_;
  Wording wording_;
  Memo<Sanitizers, SuiteProgram> builds_;
};

/// A student's files, built with each of an exercise's suites.
class BuiltSuites : public Artifact {
 public:
  explicit BuiltSuites(const Artifact& common) : Artifact(common) {}

  /// Sets aside any global whose construction stops the suite's program from starting.
  const BuiltSuite& add(const Case& tests, Tools& tools);

  /// Where one list of parameters fails, each test gets a build without the lists of the others.
  const BuiltSuite& for_test(const Step& step) const;

 private:
  using Key = std::pair<const Suite*, std::optional<std::string>>;  ///< With `only_instances`.

  std::map<Key, BuiltSuite> suites_;
};

}  // namespace grader::suites
