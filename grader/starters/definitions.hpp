#pragma once

#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader::starters {

/// The signatures of one function, constructor, method or attribute.
using Overloads = std::vector<const Declaration*>;

/// What a student has to write for an exercise, in an order in which it can be defined.
struct Definitions {
  struct Class {
    std::string name;
    std::string base;  ///< From an `inherits` rule.
    bool inherits_constructors = false;
    std::vector<Overloads> members;      ///< Not inherited: constructors, attributes, then methods.
    std::vector<std::string> inherited;  ///< Members that the checks use and the base class has.
  };

  std::vector<Class> classes;
  std::vector<Overloads> functions;
};

Definitions definitions_of(const Exercise& exercise, const Assignment& assignment);

}  // namespace grader::starters
