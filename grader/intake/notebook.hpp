#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::intake {

/// Whether the file is named as a Jupyter notebook.
bool is_notebook(const std::string& name);

/// Returns a notebook's code cells as one Python file, without IPython's own commands. Returns
/// nothing if the text is not a notebook.
std::optional<std::string> code_of_notebook(std::string_view text);

}  // namespace grader::intake
