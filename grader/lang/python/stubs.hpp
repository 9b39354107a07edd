#pragma once

#include "grader/assignment/declaration.hpp"
#include "grader/lang/stub.hpp"

namespace grader::audit {

/// A statement that redefines a function or method as a stub, overriding the earlier definition.
std::string python_redefinition(const Declaration& declared, const Stub& stub);

}  // namespace grader::audit
