#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <string_view>

#include "grader/steps/function.hpp"

// Translates Python text to steps without running Python. It is for the expressions in
// assignment.json and the examples that the grader writes. Teachers' doctests use the importer.

namespace grader::steps {

/// Says what names refer to. Any other name is a builtin if one exists, and otherwise a variable.
struct Vocabulary {
  std::set<std::string> variables;
  std::map<std::string, Callee> declared;
};

/// Translates an expression or one assignment to a step's `code`, or throws std::invalid_argument.
nlohmann::json translate(std::string_view source, const Vocabulary& vocabulary = {});

/// The variables and builtins that the source names, except those that its comprehensions bind.
std::set<std::string> free_names(std::string_view source);

}  // namespace grader::steps
