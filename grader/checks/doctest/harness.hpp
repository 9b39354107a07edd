#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/lang/python/interpreter.hpp"
#include "grader/run/environment.hpp"

namespace grader::python {

class Translations;

/// A copy of harness/python, and all of its work that can be done once for a whole class.
class Harness {
 public:
  /// Throws Fault if the interpreter cannot run it in the sandbox.
  explicit Harness(Tools& tools);
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;
  ~Harness();

  const Interpreter& interpreter() const { return interpreter_; }
  Translations& translations() const { return *translations_; }

  /// False under $GRADER_FRESH_PYTHON: each session then does all of its own work.
  bool takes_shortcuts() const { return fork_server_ != nullptr; }

  /// The libraries are imported before it answers its first request.
  sandbox::Command command(const fs::path& scratch,
                           const std::vector<std::string>& libraries = {}) const;

 private:
  const Interpreter& interpreter_;
  TempDir folder_;
  std::unique_ptr<sandbox::ForkServer> fork_server_;
  std::unique_ptr<Translations> translations_;
};

}  // namespace grader::python
