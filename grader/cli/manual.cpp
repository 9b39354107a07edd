#include <fmt/format.h>

#include "grader/cli/commands.hpp"
#include "grader/cli/synopsis.hpp"
#include "grader/starters/templates.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

namespace mustache = kainjow::mustache;

/// Escapes text for roff, so that dashes and quotes stay ASCII and can be pasted into a shell.
std::string roff(std::string_view text) {
  return (text.starts_with('.') ? R"(\&)" : "") +
         escaped(text, {{'\\', R"(\e)"}, {'-', R"(\-)"}, {'\'', R"(\(aq)"}, {'`', R"(\(ga)"}});
}

std::string spelling(const OptionUsage& usage, const std::vector<std::string>& names) {
  std::string option = names.empty() ? "" : fmt::format(R"(\fB{}\fR)", roff(join(names, ", ")));
  if (usage.value == OptionUsage::ValueKind::none) {
    return option;
  }
  return fmt::format(R"({}{}\fI{}\fR{})", option, names.empty() ? "" : R"(\ )",
                     roff(usage.value_name), usage.repeats && names.empty() ? "..." : "");
}

mustache::object manual_fields(const Synopsis& command) {
  std::vector<std::string> words;
  mustache::list entries;
  for (const auto* group : {&command.arguments, &command.options}) {
    for (const OptionUsage& usage : *group) {
      entries.emplace_back(
          mustache::object{{"spelling", spelling(usage, usage.names)}, {"help", roff(usage.help)}});
      if (usage.required) {
        words.push_back(spelling(
            usage, {usage.names.begin(), usage.names.begin() + (usage.names.empty() ? 0 : 1)}));
      } else if (usage.names.empty()) {
        words.push_back("[" + spelling(usage, {}) + "]");
      }
    }
  }
  if (entries.size() > words.size()) {
    words.emplace_back(R"([\fIOPTION\fR...])");
  }
  return {{"command", roff(command.name)},
          {"words", join(words, " ")},
          {"summary", roff(command.summary)},
          {"entries", entries},
          {"example", roff(command.example)}};
}

class Manual : public Subcommand {
 public:
  Description describe() override {
    return {"manual", "Print the man page, in roff", "grader manual | man -l -", {}};
  }

  Exit run() override {
    mustache::list commands;
    for (const Synopsis& command : synopses()) {
      commands.emplace_back(manual_fields(command));
    }
    mustache::list exits;
    for (const char* meaning : exit_meanings) {
      exits.emplace_back(
          mustache::object{{"code", std::to_string(exits.size())}, {"meaning", roff(meaning)}});
    }
    fmt::print("{}",
               starters::fill("cli/templates/grader.1", {{"version", std::string(program_version)},
                                                         {"purpose", roff(program_summary)},
                                                         {"commands", commands},
                                                         {"exits", exits}}));
    return Exit::done;
  }
};

}  // namespace

std::unique_ptr<Subcommand> manual_command() {
  return std::make_unique<Manual>();
}

}  // namespace grader::cli
