#pragma once

#include <string_view>
#include <vector>

#include "grader/lang/token.hpp"

namespace grader {

/// Splits Python into tokens, skipping comments. Accepts any text. An operator such as `//=` is one
/// token, and so is a string with its prefix. `starts_line` marks the first token of a statement's
/// line, and not that of a line that continues another. The tokens point into `source`.
std::vector<Token> tokenize_python(std::string_view source);

bool is_python_keyword(std::string_view word);

}  // namespace grader
