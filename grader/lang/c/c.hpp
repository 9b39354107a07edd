#pragma once

#include "grader/lang/support.hpp"

namespace grader {

const LanguageSupport& c_language();

}  // namespace grader
