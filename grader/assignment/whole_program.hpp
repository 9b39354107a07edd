#pragma once

#include <map>

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/assignment_files.hpp"

namespace grader {

/// How an exercise that is a whole program is built, and its output judged.
struct WholeProgram {
  enum class Compare { lines, tokens };

  Compare compare = Compare::lines;
  std::vector<GivenFile> validator;  ///< The files of a program that judges in place of `compare`.
  std::vector<std::string> options;  ///< For the validator, or else for the comparison.
  std::chrono::seconds validator_time = std::chrono::seconds(60);

  std::vector<Language> languages;  ///< If not empty, no other is graded, nor an executable.
  std::map<Language, std::vector<std::string>> flags;
  std::map<Language, std::vector<GivenFile>> included;  ///< Laid over the student's files.
  std::string definition;                               ///< Its JSON.
  RunLimits limits;                                     ///< The assignment's, or its own.
};

/// One run of a whole program.
struct IoTest {
  fs::path input;
  fs::path answer;
  std::vector<std::string> arguments;
  std::vector<std::string> options;  ///< They follow the program's.
  std::vector<GivenFile> files;      ///< For the working folder.
  bool is_verbatim = false;          ///< The input gets no newline at its end, where it lacks one.
};

/// Reads an exercise's `program`. `limits` are the assignment's.
std::shared_ptr<const WholeProgram> read_whole_program(const JsonView& field,
                                                       const AssignmentFiles& files,
                                                       const RunLimits& limits);

/// Reads a step's `trial`.
std::shared_ptr<const IoTest> read_trial(const JsonView& field, const AssignmentFiles& files);

/// Hashes of all that bears on an outcome, the files' contents included. Throw InputError.
std::string fingerprint(const WholeProgram& program);
std::string fingerprint(const IoTest& trial);

/// The files at a path: itself, or all beneath it that are not hidden. Sorted by name.
std::vector<GivenFile> files_at(const fs::path& path);

}  // namespace grader
