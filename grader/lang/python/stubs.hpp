#pragma once

#include "grader/assignment/declaration.hpp"
#include "grader/lang/stub.hpp"

namespace grader::audit {

/// A statement that defines a function or a method again. The later definition counts.
std::string python_redefinition(const Declaration& declared, const Stub& stub);

}  // namespace grader::audit
