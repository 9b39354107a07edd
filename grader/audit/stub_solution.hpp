#pragma once

#include "grader/audit/shortcuts.hpp"
#include "grader/intake/submission.hpp"

// Solutions that take shortcuts in place of doing the work.

namespace grader::audit {

/// The functions and methods that a part covers, with the first signature of each.
std::vector<const Declaration*> functions_of(const Part& part, const Exercise& exercise);

/// The reference with other bodies for all that the part covers. A constructor is emptied too
/// unless told otherwise, though that may not compile.
submitted::Source stub_solution(submitted::Source reference, const Part& part,
                                const Exercise& exercise, const Shortcuts& shortcuts,
                                bool keep_constructors);

submitted::Source stub_program(const Exercise& exercise, Language language,
                               const Shortcut& shortcut);

/// The C++ half of stub_solution().
std::string with_stub_bodies(const std::string& source, const Part& part, const Exercise& exercise,
                             const Shortcuts& shortcuts, bool keep_constructors);

}  // namespace grader::audit
