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

/// The commands that make these. GitHub keeps ten of a level, so the tenth counts any beyond it.
std::string annotate(const std::vector<Annotation>& annotations);

/// Whole lines of printable text, between commands that keep the runner from obeying any of them.
std::string as_text(const std::string& lines);

}  // namespace grader::exports::workflow
