#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/assignment/whole_program.hpp"
#include "grader/judge/programs/runnable.hpp"

namespace grader::programs {

/// A teacher's program that judges outputs, called as Kattis calls it.
class Validator {
 public:
  /// Throws InputError if it does not compile.
  Validator(const WholeProgram& program, const ProgramTools& tools);

  struct Ruling {
    bool accepted = false;
    std::string message;
    std::string score;  ///< Set if it gave one that may be less than full.
  };

  /// Throws Fault if it does anything but accept or reject.
  Ruling judge(const Trial& trial, const std::filesystem::path& output,
               const std::vector<std::string>& options) const;

 private:
  const ProgramTools& tools_;
  std::chrono::seconds time_;
  Runnable runnable_;
};

}  // namespace grader::programs
