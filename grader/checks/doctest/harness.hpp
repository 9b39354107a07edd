#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/checks/doctest/translations.hpp"
#include "grader/lang/python/interpreter.hpp"
#include "grader/run/environment.hpp"
#include "grader/sandbox/fork_server.hpp"

namespace grader::python {

/// A copy of harness/python, with all the preparation that can be done once for a whole class.
class Harness {
 public:
  /// Throws Fault if the interpreter cannot run the harness in the sandbox.
  explicit Harness(Tools& tools);

  const Interpreter& interpreter() const { return interpreter_; }
  Translations& translations() const { return translations_; }

  /// False if $GRADER_FRESH_PYTHON is set. Sessions then share no processes or compiled examples.
  bool takes_shortcuts() const { return fork_server_ != nullptr; }

  /// The command that starts the harness, which imports `libraries` before its first answer.
  sandbox::Command command(const fs::path& scratch,
                           const std::vector<std::string>& libraries = {}) const;

 private:
  const Interpreter& interpreter_;
  TempDir folder_;
  std::unique_ptr<sandbox::ForkServer> fork_server_;
  mutable Translations translations_;
};

}  // namespace grader::python
