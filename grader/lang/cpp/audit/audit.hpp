#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/mutant.hpp"
#include "grader/lang/stub.hpp"
#include "grader/lang/support.hpp"

namespace grader {
struct Dialect;
}

namespace grader::audit {

struct Edits;

/// Drops each statement and branch, and negates each condition.
void edit_statements(Edits& edits);

/// LanguageSupport::mutants_of(), for C and C++.
std::vector<Mutant> mutants_of(const SourceFile& file, const Truth& truth);

/// LanguageSupport::object_code(), for C and C++.
std::string object_code(const submitted::Source& source, const submitted::Source& original,
                        const Exercise& exercise, const Dialect& dialect, Tools& tools);

/// LanguageSupport::stub_functions(), for one C++ file.
std::string with_stub_bodies(const std::string& source, const Part& part, const Exercise& exercise,
                             const Stubs& stubs, bool keep_constructors);

/// Finds the definitions that a part's code may use, by following the names that each definition
/// mentions. The result may include too much, but never too little.
struct Reach {
  Reach(const Part& part, const std::vector<SourceFile>& files);

  /// For each function and class that the part may use, the number of mentions that lead to it.
  std::map<std::string, int> distances;

  /// Whether the code seems to depend only on its arguments: it uses no randomness, clock, input or
  /// variable that outlives a call.
  bool is_pure = true;
};

}  // namespace grader::audit
