#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace grader::cli {

/// An option or a positional argument, as a shell or a manual needs to know it.
struct OptionUsage {
  enum class Value { none, text, file, folder, part, choice };

  std::vector<std::string> names;  ///< Such as -o and --output. A positional argument has none.
  Value value = Value::none;
  std::string value_name;
  std::vector<std::string> choices;
  std::string help;
  bool required = false;
  bool repeats = false;
};

struct Synopsis {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<OptionUsage> arguments;
  std::vector<OptionUsage> options;
};

/// Of every command. What a value is follows from its name: DIR is a folder, FILE a file, and
/// `a|b`, or a help that starts "One of: a, b", a choice.
std::vector<Synopsis> synopses();

/// The words, with each of the keys replaced by its value.
std::string escaped(std::string_view words, const std::map<char, std::string_view>& escapes);

}  // namespace grader::cli
