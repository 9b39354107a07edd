#pragma once

#include "grader/assignment/check_format.hpp"

namespace grader::programs {

/// How to judge the output of an exercise that is a whole program.
struct WholeProgram {
  enum class CompareBy { lines, tokens };

  CompareBy compare = CompareBy::lines;
  std::vector<GivenFile> validator;  ///< The files of a program that judges in place of `compare`.
  std::vector<std::string> options;  ///< For the validator if there is one, else for `compare`.
  std::chrono::seconds validator_time = std::chrono::seconds(60);
  RunLimits limits;  ///< Its own, or else the assignment's.
};

/// One run of a whole program.
struct IoTest : StandaloneCheck {
  std::vector<std::string> options;  ///< Appended to `WholeProgram::options`.
  std::vector<GivenFile> files;      ///< Placed in the program's working folder.
  bool is_verbatim = false;          ///< Do not add a final newline to an input that lacks one.
};

/// An exercise's `program`, and a step's `trial`.
const CheckFormat& io_format();

// These return null for an exercise or a step of another kind.
const WholeProgram* program_of(const Exercise& exercise);
const IoTest* trial_of(const Step& step);

}  // namespace grader::programs
