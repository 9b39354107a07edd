#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <string_view>

#include "grader/steps/function.hpp"

// Steps from Python text, without Python: for the expressions in assignment.json, and for the
// examples that the grader writes itself. Teachers' doctests go through the importer.

namespace grader::steps {

/// What names stand for. Any other is a builtin if there is one, and otherwise a variable.
struct Vocabulary {
  std::set<std::string> variables;
  std::map<std::string, Callee> declared;
};

/// An expression or one assignment, as a step's `code`. Throws std::invalid_argument with the
/// cause.
nlohmann::json translate(std::string_view source, const Vocabulary& vocabulary = {});

/// The variables and builtins that it names, apart from those of its own comprehensions.
std::set<std::string> free_names(std::string_view source);

}  // namespace grader::steps
