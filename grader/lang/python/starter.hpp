#pragma once

#include "grader/assignment/assignment.hpp"

namespace grader::starters {

/// See LanguageSupport::starter().
std::string python_starter(const Exercise& exercise, const Assignment& assignment);

}  // namespace grader::starters
