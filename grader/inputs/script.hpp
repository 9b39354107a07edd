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
    answer,    ///< Runs the student's code, and shows the result.
    look,      ///< Shows the state of an object or an argument.
    property,  ///< Checks a property. It must show True.
    guard      ///< A precondition. It is run only on the reference, and must show True.
  };
  Role role;
  Step step;                             ///< Holds the line's source and code.
  std::size_t call = 0;                  ///< Which of an object's calls it belongs to.
  std::string callee;                    ///< The function or method of that call.
  const Condition* condition = nullptr;  ///< Set for a guard or a property.
  std::string tree;                      ///< The step's code as JSON, for a case file.
};

/// The examples that build an input, call the student's code with it, and show all its effects.
using Script = std::vector<Line>;

Script script_of(const Sample& input, const Space& space);

/// Returns a case with the imports that Python must run before any of the part's scripts.
Case imports_of(const Space& space);

}  // namespace grader::inputs
