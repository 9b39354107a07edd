#pragma once

#include <filesystem>
#include <string>
#include <vector>

// GitHub's runner reads a step's output for commands: a line that starts with `::`, and any line
// that has `##[` in it.

namespace grader::exports::workflow {

struct Annotation {
  bool is_error = false;  ///< Otherwise a warning.
  std::string title;
  std::string message;
  std::filesystem::path file;  ///< May be empty.
  int line = 0;
};

/// Formats annotations as commands. GitHub keeps ten of each level, so the tenth counts the rest.
std::string annotate(const std::vector<Annotation>& annotations);

/// Wraps whole lines of printable text so that the runner obeys no command in them.
std::string as_text(const std::string& lines);

}  // namespace grader::exports::workflow
