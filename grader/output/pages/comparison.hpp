#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace grader::pages {

/// A printable line, cut to a readable length and split around the stretch that differs.
struct ShownLine {
  std::size_t number = 0;  ///< Counted from 1, or 0 if only the other text has a line.
  std::string before;
  std::string changed;
  std::string after;
};

/// A side-by-side diff of two texts.
struct LineDiff {
  struct Row {
    enum class Kind { same, different, gap };
    Kind kind;
    ShownLine wanted;
    ShownLine got;
    std::size_t left_out = 0;  ///< The number of rows that a gap replaces.
  };
  std::vector<Row> rows;
  bool only_last_newline_differs = false;
};

/// Compares two texts of any bytes and any length. Characters that are easy to miss are made
/// visible: trailing spaces, spaces that are the only difference, carriage returns, no-break spaces
/// and combining accents.
LineDiff compare(std::string_view wanted, std::string_view got);

}  // namespace grader::pages
