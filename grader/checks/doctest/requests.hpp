#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

/// The lines that the grader sends to harness/python. None holds an expected output.
namespace grader::python::request {

/// What one process is set up to run.
struct Setup {
  std::vector<const Part*> parts;      ///< The parts whose rules need evidence.
  std::vector<std::string> libraries;  ///< Imported at start-up, outside any time limit.
  std::vector<std::string> stand_ins;  ///< Functions whose calls may get a stand-in.
};

/// The first request. Sent again, it makes the process forget all its state, or else exit.
/// `sources` are the student's files in the working folder.
std::string set_up(const Assignment& assignment, const Setup& setup,
                   const std::vector<SourceFile>& sources = {});

/// Starts a new namespace for a case.
std::string open(const Case& where);

/// Runs an example, which belongs to `part` if that is not null. Its events are ignored unless
/// `is_evidence`. `tolerance` applies to its comparisons.
std::string run(const std::string& source, const Part* part, bool is_evidence,
                const steps::Tolerance& tolerance);

/// Asks for an example with its expected values removed. Never sent to a student's process.
std::string withhold(const std::string& source);

/// Asks for the compiled code of a run() request, without running it.
std::string translate(const std::string& run);

/// Adds the compiled code from translate() to a run() request.
std::string with_code(const std::string& run, const std::string& code);

/// Asks for the two sides of the last step, if that was a comparison.
std::string sides();

/// Asks which pieces of the last step's output the example itself wrote.
std::string pieces();

/// The two replies to a withheld question: its answer, or its source for Python to evaluate.
std::string decision(bool holds);
std::string disclosure(const std::string& question, bool is_whole);

/// Replies to a request for a stand-in. With no answer, the student's own function is called.
std::string stand_in(const std::optional<Answer>& answer, bool is_recording);

}  // namespace grader::python::request
