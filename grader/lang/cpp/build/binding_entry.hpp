#pragma once

#include <kainjow/mustache.hpp>

#include "grader/assignment/declaration.hpp"

// The fields with which binding.cpp.mustache writes the C++ that calls one declaration.

namespace grader {

namespace mustache = kainjow::mustache;

mustache::object call_entry(const Declaration& declared, bool standard_types);

/// The entry that assigns to an attribute. It always compiles, so a constant can still be read.
mustache::object setter_entry(const Declaration& attribute, bool standard_types);

}  // namespace grader
