#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

/// The lines that harness/python is sent. None holds an expected output.
namespace grader::python::request {

/// What one process is for.
struct Setup {
  std::vector<const Part*> parts;      ///< Those whose rules it gathers evidence for.
  std::vector<std::string> files;      ///< The student's, in the working folder.
  std::vector<std::string> libraries;  ///< Imported at once, on nobody's time.
  std::vector<std::string> stand_ins;  ///< The functions whose calls it asks about.
};

/// The first request. If it comes again, the process forgets all that it has done, or else exits.
std::string set_up(const Assignment& assignment, const Setup& setup);

/// Starts a namespace.
std::string open(const Case& where);

/// Runs an example, which belongs to `part` if that is not null. Unless what it does is
/// evidence, its events will be ignored. `tolerance` is for its comparisons.
std::string run(const std::string& source, const Part* part, bool is_evidence,
                const steps::Tolerance& tolerance);

/// Asks for an example without its expected sides. Never sent to a process with a student's code.
std::string withhold(const std::string& source);

/// Asks for the code that a request to run would come to, without running it.
std::string translate(const std::string& run);

/// A request to run, with the answer to that.
std::string with_code(const std::string& run, const std::string& code);

/// Asks for the two sides of the last step, if that was a comparison.
std::string sides();

/// Asks what the last step wrote itself.
std::string pieces();

/// Reply to a withheld question: with its answer, or with itself, for Python to answer.
std::string decision(bool holds);
std::string disclosure(const std::string& question, bool is_whole);

/// Replies to a question about a call. With no answer, the student's own function is called.
std::string stand_in(const std::optional<Answer>& answer, bool is_recording);

}  // namespace grader::python::request
