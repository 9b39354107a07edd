#pragma once

#include <string>
#include <vector>

namespace grader {

/// Lines of a student's file that a repair replaces, and those that it puts in their place.
struct DiffChange {
  std::string file;
  int line = 0;  ///< In the student's file, from 1: the first that is removed, or that moves down.
  std::vector<std::string> removed;
  std::vector<std::string> added;
};

/// Reads a unified diff for people. The lines lose their line ends, a byte order mark, and the
/// indentation that all of a change shares. Tabs become spaces.
std::vector<DiffChange> read_diff(const std::string& diff);

}  // namespace grader
