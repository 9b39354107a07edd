#include "grader/cli/synopsis.hpp"

#include "grader/cli/commands.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

using enum OptionUsage::ValueKind;

std::vector<std::string> words_of(std::string_view list, char separator) {
  std::vector<std::string> words;
  for (const auto piece : split(list, separator)) {
    words.emplace_back(trim(piece));
  }
  return words;
}

std::vector<std::string> choices_of(std::string_view value_name, std::string_view help) {
  constexpr std::string_view opening = "One of: ";
  if (help.starts_with(opening)) {
    help.remove_prefix(opening.size());
    return words_of(help.substr(0, help.find_first_of("(;.")), ',');
  }
  return value_name.find('|') == std::string_view::npos ? std::vector<std::string>()
                                                        : words_of(value_name, '|');
}

OptionUsage::ValueKind value_named(const std::string& name, bool is_option) {
  static const std::map<std::string, OptionUsage::ValueKind> values = {
      {"DIR", folder}, {"ASSIGNMENT", folder}, {"RESULTS", folder},
      {"FILE", file},  {"PATH", file},         {"SUBMISSIONS", file}};
  const auto found = values.find(name);
  return found != values.end() ? found->second : name == "PART" && is_option ? part : text;
}

OptionUsage usage_of(const Option& option) {
  const bool is_option = option.names.starts_with('-');
  OptionUsage usage{.names = is_option ? words_of(option.names, ',') : std::vector<std::string>(),
                    .value_name = is_option ? option.value_name : option.names,
                    .choices = choices_of(option.value_name, option.help),
                    .help = option.help,
                    .required = option.required,
                    .repeats = std::holds_alternative<std::vector<std::string>*>(option.target)};
  if (!std::holds_alternative<bool*>(option.target)) {
    usage.value = usage.choices.empty() ? value_named(usage.value_name, is_option) : choice;
  }
  return usage;
}

}  // namespace

std::vector<Synopsis> synopses() {
  std::vector<Synopsis> all;
  std::string lang;
  for (const auto& command : all_commands()) {
    const auto description = describe_fully(*command, lang);
    Synopsis& added =
        all.emplace_back(Synopsis{description.name, description.summary, description.example});
    for (const Option& option : description.options) {
      OptionUsage usage = usage_of(option);
      (usage.names.empty() ? added.arguments : added.options).push_back(std::move(usage));
    }
  }
  return all;
}

std::string escaped(std::string_view words, const std::map<char, std::string_view>& escapes) {
  std::string result;
  for (const char byte : words) {
    const auto found = escapes.find(byte);
    result += found == escapes.end() ? std::string_view(&byte, 1) : found->second;
  }
  return result;
}

}  // namespace grader::cli
