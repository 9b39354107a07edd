#pragma once

#include <string>
#include <string_view>
#include <vector>

// GitHub's Markdown. A student's text goes only in code, where there is no markup, link or mention.

namespace grader::exports::markdown {

/// Any bytes, as code within a line or a table's cell.
std::string code(std::string_view text);

/// Any bytes, as a block of code, with an empty line after it. Nothing for no text.
std::string block(std::string_view text);

/// The cells are Markdown already.
std::string row(const std::vector<std::string>& cells);
std::string table_head(const std::vector<std::string>& cells);

}  // namespace grader::exports::markdown
