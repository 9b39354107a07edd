#pragma once

#include <string>
#include <string_view>
#include <vector>

// GitHub's Markdown. A student's text goes only in code, where there is no markup, link or mention.

namespace grader::exports::markdown {

/// Formats any bytes as inline code, which is also safe in a table cell.
std::string code(std::string_view text);

/// Formats any bytes as a code block, followed by an empty line. Empty if the text is empty.
std::string block(std::string_view text);

/// The cells must already be Markdown, since they are not escaped.
std::string row(const std::vector<std::string>& cells);
std::string table_head(const std::vector<std::string>& cells);

}  // namespace grader::exports::markdown
