#pragma once

#include "grader/lang/support.hpp"

namespace grader {

const LanguageSupport& python_language();

}  // namespace grader
