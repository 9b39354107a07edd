#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/checks/io/build.hpp"
#include "grader/checks/io/format.hpp"
#include "grader/util/memo.hpp"

namespace grader::programs {

/// A teacher's program that judges outputs, using Kattis's calling convention.
class Validator {
 public:
  /// Throws InputError if the validator does not compile.
  Validator(const WholeProgram& program, Tools& tools);

  struct Judgement {
    bool accepted = false;
    std::string message;
    std::string score;  ///< The validator's score, if it gave one that may be less than full.
  };

  /// Throws Fault if the validator does anything but accept or reject.
  Judgement judge(const IoTest& trial, const std::filesystem::path& output,
                  const std::vector<std::string>& options) const;

 private:
  const Tools& tools_;
  std::chrono::seconds time_;
  Runnable runnable_;
};

/// An assignment's validators, each built when it is first needed. Thread-safe.
class Validators {
 public:
  explicit Validators(Tools& tools) : tools_(tools) {}

  /// Null if the exercise has none.
  const Validator* of(const Exercise& exercise) const {
    const WholeProgram& program = *program_of(exercise);
    return program.validator.empty()
               ? nullptr
               : &built_.get(exercise.name, [&] { return Validator(program, tools_); });
  }

 private:
  Tools& tools_;
  Memo<std::string, Validator> built_;
};

}  // namespace grader::programs
