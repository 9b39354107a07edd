#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace grader::cli {

/// Describes an option or a positional argument for shell completion and the man page.
struct OptionUsage {
  enum class ValueKind { none, text, file, folder, part, choice };

  std::vector<std::string> names;  ///< Such as -o and --output. A positional argument has none.
  ValueKind value = ValueKind::none;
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

/// Describes every command. A value's kind is inferred from its name: DIR is a folder and FILE a
/// file. The name `a|b`, or a help text that starts "One of: a, b", makes it a choice.
std::vector<Synopsis> synopses();

/// Returns `words` with each character that is a key of `escapes` replaced by its value.
std::string escaped(std::string_view words, const std::map<char, std::string_view>& escapes);

}  // namespace grader::cli
