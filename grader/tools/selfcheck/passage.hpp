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

/// A text for students, which knows where each example has ended up.
struct Excerpt {
  std::vector<std::string> lines;
  std::map<const Step*, int> line_of;
};

/// The teacher's words around one case's examples: a whole text, or a docstring.
class Passage {
 public:
  explicit Passage(std::string_view text, int first_line = 1);

  /// The docstring of a Python file that holds the case. None of the code around it is in it.
  static std::optional<Passage> docstring(std::string_view python, const Case& of);

  /// Whether it has `---- inici`, so that only what lies between that and `---- fi` is shown.
  bool has_markers() const { return has_markers_; }
  bool shows(int line) const;

  /// Whether its examples are the case's, line for line. If not, it has changed since the import.
  bool matches(const Case& imported) const;

  /// Adds the prose that is shown, and no example but the `kept`. It must match the case.
  void copy(const Case& imported, const Indices& kept, Excerpt& to) const;

 private:
  struct Line {
    enum class Kind { prose, opening_fence, closing_fence, prompt, rest_of_example };
    std::string text;
    Kind kind = Kind::prose;
    bool is_inside = false;
  };

  std::vector<Line> lines_;
  int first_line_;
  bool has_markers_ = false;
};

/// Adds the `kept` examples as doctest writes them, for a case whose text cannot be used.
void write_examples(const Case& imported, const Indices& kept, Excerpt& to);

}  // namespace grader::selfcheck
