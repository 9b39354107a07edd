#pragma once

#include <string>
#include <string_view>

namespace grader::intake {

bool is_web_page(std::string_view name);

/// What was typed into an LMS's editor, from the page that the LMS made of it.
std::string text_of_page(std::string_view html);

}  // namespace grader::intake
