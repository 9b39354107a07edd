#include "grader/cli/commands.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {

std::vector<std::unique_ptr<Subcommand>> all_commands() {
  std::vector<std::unique_ptr<Subcommand>> commands;
  for (const auto make :
       {import_command, verify_command, generate_command, audit_command, pack_command,
        build_command, check_command, grade_command, merge_command, repair_command, explain_command,
        similar_command, override_command, review_command, export_command, doctor_command,
        completion_command, manual_command}) {
    commands.push_back(make());
  }
  return commands;
}

Subcommand::Description describe_fully(Subcommand& command, std::string& lang) {
  auto description = command.describe();
  description.options.push_back({"--lang", &lang, join(languages(), "|"),
                                 "The language of what students read (default: the locale's)"});
  return description;
}

}  // namespace grader::cli
