#pragma once

#include "grader/judge/program.hpp"
#include "grader/judge/python/interpreter.hpp"

namespace grader::python {

/// A copy of harness/python, compiled once so that each process starts sooner.
class Harness {
 public:
  /// Throws Fault if the interpreter cannot run it in the sandbox.
  Harness(const Interpreter& interpreter, const Venue& venue);

  const Interpreter& interpreter() const { return interpreter_; }
  sandbox::Command command(const fs::path& scratch) const;

 private:
  const Interpreter& interpreter_;
  TempDir folder_;
};

}  // namespace grader::python
