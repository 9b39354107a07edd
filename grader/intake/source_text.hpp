#pragma once

#include <string>
#include <string_view>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/file.hpp"

namespace grader::intake {

struct SourceText {
  std::string text;      ///< UTF-8, with LF line ends.
  std::string encoding;  ///< What it was saved in, unless that was UTF-8.
  std::string sha256;    ///< Of the bytes.
  bool is_from_notebook = false;
};

/// A web page, which is how an LMS keeps what a student typed, gives its text, and a notebook of
/// any name gives its code. Throws Refusal, also for a document with a source's name.
SourceText read_text(const File& file, Language language);

/// For code in a file whose name does not tell.
Language language_in(std::string_view text);

}  // namespace grader::intake
