#pragma once

#include "grader/lang/support.hpp"

namespace grader {

const LanguageSupport& cpp_language();

}  // namespace grader
