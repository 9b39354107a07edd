#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/checks/suite/test_run.hpp"

namespace grader::suites {

/// Words what happened to one student's code in one suite.
///
/// A student is shown a hidden check's message only if it is about their file alone. So a
/// compiler's error gets such a message only if it quotes nothing that comes from a hidden suite.
class Wording {
 public:
  Wording(const Suite& suite, bool is_hidden, const std::vector<SourceFile>& students,
          const Assignment& assignment);

  /// Whether the error is in the student's own file, and they may read it.
  bool is_students_own(const Diagnostic& error) const;

  Message of(const Diagnostic& error) const;

  /// The attempt that a run of `executable` amounts to, without its `step`.
  Attempt of(const TestRun& run, const SuiteProgram& executable) const;

 private:
  bool is_secret(std::string_view text) const;
  std::string text_of(const TestRun::Assertion& assertion) const;
  std::optional<Failure> failure_of(const TestRun& run, const SuiteProgram& executable) const;

  const std::vector<SourceFile>& students_;
  std::vector<SourceFile> teachers_;
  std::set<std::string> secret_names_;
};

}  // namespace grader::suites
