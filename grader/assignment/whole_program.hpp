#pragma once

#include <map>

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/assignment_files.hpp"

namespace grader {

/// How to build an exercise that is a whole program, and how to judge its output.
struct WholeProgram {
  enum class Compare { lines, tokens };

  Compare compare = Compare::lines;
  std::vector<GivenFile> validator;  ///< The files of a program that judges in place of `compare`.
  std::vector<std::string> options;  ///< For the validator if there is one, else for `compare`.
  std::chrono::seconds validator_time = std::chrono::seconds(60);

  std::vector<Language> languages;  ///< If set, other languages and executables are not graded.
  std::map<Language, std::vector<std::string>> flags;
  std::map<Language, std::vector<GivenFile>> included;  ///< Copied over the student's files.
  RunLimits limits;                                     ///< Its own, or else the assignment's.

  std::vector<fs::path> data_files() const;
};

/// One run of a whole program.
struct IoTest {
  fs::path input;
  fs::path answer;
  std::vector<std::string> arguments;
  std::vector<std::string> options;  ///< Appended to `WholeProgram::options`.
  std::vector<GivenFile> files;      ///< Placed in the program's working folder.
  bool is_verbatim = false;          ///< Do not add a final newline to an input that lacks one.

  std::vector<fs::path> data_files() const;
};

/// Reads an exercise's `program`. `limits` are the assignment's.
std::shared_ptr<const WholeProgram> read_whole_program(const JsonView& field,
                                                       const AssignmentFiles& files,
                                                       const RunLimits& limits);

/// Reads a step's `trial`.
std::shared_ptr<const IoTest> read_trial(const JsonView& field, const AssignmentFiles& files);

}  // namespace grader
