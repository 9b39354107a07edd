#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/run/dependencies.hpp"

namespace grader::selfcheck {

/// Whether the example, or the text, has a comment that says `grader: hidden`.
bool has_hiding_comment(std::string_view text);

/// A text for students, with the line on which each example appears in it.
struct Excerpt {
  std::vector<std::string> lines;
  std::map<const Step*, int> line_of;
};

/// The teacher's text around one case's examples: a whole file, or a docstring.
class Passage {
 public:
  explicit Passage(std::string_view text, int first_line = 1);

  /// Extracts the docstring that holds the case from a Python file, without any code around it.
  static std::optional<Passage> docstring(std::string_view python, const Case& of);

  /// Whether the text has `---- inici`. If so, only the lines from there to `---- fi` are shown.
  bool has_markers() const { return has_markers_; }
  bool shows(int line) const;

  /// Whether the text's examples match the case's, line for line. If not, it changed after import.
  bool matches(const Case& imported) const;

  /// Appends to `to` the prose that is shown and only the `kept` examples. Requires matches().
  void copy(const Case& imported, const Indices& kept, Excerpt& to) const;

 private:
  struct PassageLine {
    enum class Kind { prose, opening_fence, closing_fence, prompt, rest_of_example };
    std::string text;
    Kind kind = Kind::prose;
    bool is_inside = false;
  };

  std::vector<PassageLine> lines_;
  int first_line_;
  bool has_markers_ = false;
};

/// Appends the `kept` examples in doctest's format, for a case whose own text cannot be used.
void write_examples(const Case& imported, const Indices& kept, Excerpt& to);

}  // namespace grader::selfcheck
