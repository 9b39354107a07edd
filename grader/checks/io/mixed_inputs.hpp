#pragma once

#include "grader/checks/io/build.hpp"

namespace grader::programs {

/// Whether a program's answers match the reference's on inputs that are mixed from the part's own.
/// A mixed input has the layout of a real one, and takes each word from the same place in another
/// that has this layout. Inputs on which the reference fails are left out. Seeded.
bool agrees_on_mixed_inputs(const Program& program, const Program& reference, const Part& part,
                            Tools& tools);

}  // namespace grader::programs
