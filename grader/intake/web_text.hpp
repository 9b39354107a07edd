#pragma once

#include <string>
#include <string_view>

namespace grader::intake {

bool is_web_page(std::string_view name);

/// Extracts the text that a student typed into an LMS's editor from the page that the LMS exports.
std::string text_of_page(std::string_view html);

}  // namespace grader::intake
