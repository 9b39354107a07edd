#include <fmt/format.h>

#include <array>

#include "grader/cli/command.hpp"
#include "grader/cli/synopsis.hpp"
#include "grader/starters/templates.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

namespace mustache = kainjow::mustache;

/// For each shell, the escapes that a description needs between single quotes.
const std::map<std::string, std::map<char, std::string_view>> shells = {
    {"bash", {{'\'', R"('\'')"}}},
    {"fish", {{'\'', R"(\')"}, {'\\', R"(\\)"}}},
    {"zsh", {{'\'', R"('\'')"}, {'[', R"(\[)"}, {']', R"(\])"}, {':', R"(\:)"}}}};

mustache::object usage_fields(const OptionUsage& usage, const std::string& shell) {
  constexpr std::array values = {"none", "text", "file", "folder", "part", "choice"};
  const std::string value = values.at(static_cast<std::size_t>(usage.value));
  mustache::list names;
  for (const std::string& name : usage.names) {
    names.emplace_back(mustache::object{{"name", name},
                                        {"bare", name.substr(name.find_first_not_of('-'))},
                                        {"is_long", name.starts_with("--")}});
  }
  return {{"names", names},
          {"value", value},
          {"is_" + value, true},
          {"value_name", usage.value_name},
          {"choices", join(usage.choices, " ")},
          {"help", escaped(usage.help, shells.at(shell))},
          {"repeats", usage.repeats}};
}

mustache::object command_fields(Synopsis command, const std::string& shell) {
  // If the first argument is optional, the second may take its place, so complete files there too.
  auto& given = command.arguments;
  if (given.size() > 1 && !given[0].required && given[1].value == OptionUsage::ValueKind::file) {
    given[0].value = OptionUsage::ValueKind::file;
  }
  mustache::list arguments;
  for (const OptionUsage& usage : given) {
    auto fields = usage_fields(usage, shell);
    fields["position"] = std::to_string(arguments.size() + 1);
    arguments.emplace_back(fields);
  }
  mustache::list options;
  for (const OptionUsage& usage : command.options) {
    options.emplace_back(usage_fields(usage, shell));
  }
  return {{"command", command.name},
          {"summary", escaped(command.summary, shells.at(shell))},
          {"arguments", arguments},
          {"options", options}};
}

class Completion : public Subcommand {
 public:
  Description describe() override {
    return {"completion",
            "Print the script that makes a shell complete these commands",
            "source <(grader completion bash)",
            {{"SHELL", &shell_, "", "One of: bash, zsh, fish", true}}};
  }

  Exit run() override {
    if (!shells.contains(shell_)) {
      throw InputError(
          fmt::format("unknown shell \"{}\"; the shells are bash, zsh and fish", shell_));
    }
    mustache::list commands;
    for (const Synopsis& command : synopses()) {
      commands.emplace_back(command_fields(command, shell_));
    }
    fmt::print("{}",
               starters::fill("cli/templates/completion." + shell_, {{"commands", commands}}));
    return Exit::done;
  }

 private:
  std::string shell_;
};

}  // namespace

std::unique_ptr<Subcommand> completion_command() {
  return std::make_unique<Completion>();
}

}  // namespace grader::cli
