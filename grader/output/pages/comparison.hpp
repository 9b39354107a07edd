#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace grader::pages {

/// A line as it is shown: printable, cut to a readable length, with the stretch that differs apart.
struct ShownLine {
  std::size_t number = 0;  ///< From 1. It is 0 where only the other text has a line.
  std::string before;
  std::string changed;
  std::string after;
};

/// Two texts, line against line.
struct LineDiff {
  struct Row {
    enum class Kind { same, different, gap };
    Kind kind;
    ShownLine wanted;
    ShownLine got;
    std::size_t left_out = 0;  ///< The rows that a gap stands for.
  };
  std::vector<Row> rows;
  bool only_last_newline_differs = false;
};

/// Takes any bytes, of any length. What the eye would miss is spelled out: a space at the end of a
/// line, spaces that are all the difference, a carriage return, a no-break space, a combining
/// accent.
LineDiff compare(std::string_view wanted, std::string_view got);

}  // namespace grader::pages
