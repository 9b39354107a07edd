#pragma once

#include <string>
#include <vector>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {

/// One example of a doctest.
struct Line {
  enum class Role {
    given,     ///< Builds an argument, with none of the student's code.
    action,    ///< Runs the student's code, and shows only what that prints.
    answer,    ///< Runs it, and shows the result.
    look,      ///< Shows the state of something.
    property,  ///< Must show True.
    guard      ///< A precondition. It is for the reference alone, and must show True.
  };
  Role role;
  Step step;                             ///< With its source and code.
  std::size_t call = 0;                  ///< Which of an object's calls it belongs to.
  std::string callee;                    ///< The function or method of that call.
  const Condition* condition = nullptr;  ///< Of a guard or a property.
  std::string tree;                      ///< The step's code as JSON, for a case file.
};

/// The examples that build an input, call the student's code with it, and show all that comes of
/// it.
using Script = std::vector<Line>;

Script script_of(const Sample& input, const Space& space);

}  // namespace grader::inputs
