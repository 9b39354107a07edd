#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/file.hpp"

namespace grader::intake {

struct SourceText {
  std::string text;      ///< UTF-8, with LF line ends.
  std::string encoding;  ///< The encoding that the file was saved in. Empty for UTF-8.
  std::string sha256;    ///< The digest of the file's bytes, as handed in.
  bool is_from_notebook = false;
  std::string bytes;  ///< As handed in. Empty for a notebook.
};

/// Reads a file as source code. Extracts the code from a notebook of any name, and the text from a
/// web page, in which an LMS keeps typed answers. Throws Refusal, as for a PDF named ex1.cpp.
SourceText read_text(const File& file, Language language);

/// Guesses the language from the code's lines, for a file whose name does not show it.
Language language_in(std::string_view text);

/// Returns a notebook's code cells as one Python file, without IPython's own commands. Returns
/// nothing if the text is not a notebook.
std::optional<std::string> code_of_notebook(std::string_view text);

/// Extracts the text that a student typed into an LMS's editor from the page that the LMS exports.
std::string text_of_page(std::string_view html);

}  // namespace grader::intake
