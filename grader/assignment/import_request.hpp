#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace grader {

/// The options of `grader import`. What is left empty stays as the assignment has it.
struct ImportRequest {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> hidden;
  std::vector<std::filesystem::path> given;
  std::vector<std::string> flags;
  std::vector<std::string> points;  ///< Each is PART=N.
  std::vector<std::string> declarations;
  std::filesystem::path folder;
  std::filesystem::path reference;
  std::filesystem::path starter;
  std::string module;
  std::string name;
};

}  // namespace grader
