#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/lang/cpp/repair/function_body.hpp"
#include "grader/lang/cpp/repair/syntax_check.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader::repair {

/// A Site by its bytes. `Correction::site` is an index into a list of these.
struct PlacedSite {
  Site::Kind kind;
  std::size_t file;
  std::size_t begin;
  std::size_t end;
  std::string variable;
};

/// From this rarity on, a correction that needs a build comes after all those that need none.
constexpr int last = 10;

/// The tokens before a function's body.
Span head_of(const Syntax& code, const Item& function);

/// The tokens of a function's result type. Empty for a constructor.
Span result_of(const Syntax& code, const Item& function);

Notation gcc_notation(const audit::Truth& truth);

/// The variables and functions that a file declares outside functions.
std::vector<Variable> outer_variables(const Syntax& code, const std::vector<Item>& items);

/// Reads a function. Its variables follow `outer` in the corrector's.
FunctionBody enter_function(Corrector& corrector, const Item& function,
                            std::vector<Variable> outer);

/// Corrections for a function that compiles, and gives wrong answers. Appends its sites.
void correct_logic(Corrector& corrector, const Item& function, const FunctionBody& body,
                   std::size_t file, std::vector<PlacedSite>& sites);

/// Corrections of the types in a function, and of how it takes arguments and gives its result.
void correct_declarations(Corrector& corrector, const Item& function, const FunctionBody& body,
                          const FailingCode& failing);

/// Corrections for a compiler's error, besides its own hints. The corrector's variables must be
/// those of the function that has the error.
void correct_error(Corrector& corrector, const SyntaxCheck::Error& error, const SourceFile& file);

}  // namespace grader::repair
