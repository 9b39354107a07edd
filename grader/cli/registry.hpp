#pragma once

namespace grader::cli {

/// Makes the languages and the kinds of check known to the rest of the program.
void register_languages_and_kinds();

}  // namespace grader::cli
