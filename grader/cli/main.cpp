#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cstdio>

#include "grader/cli/command.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/overloaded.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

void add_option(CLI::App& parser, const Option& option) {
  CLI::Option* added = std::visit(
      Overloaded{[&](bool* flag) { return parser.add_flag(option.names, *flag, option.help); },
                 [&](int* count) {
                   return parser.add_option(option.names, *count, option.help)
                       ->check(CLI::Range(1, 4096).description(""));
                 },
                 [&](auto* text) { return parser.add_option(option.names, *text, option.help); }},
      option.target);
  added->type_name(option.value_name)->required(option.required);
  if (option.names.starts_with('-')) {
    added->allow_extra_args(false);  // One value each time, so that it leaves positionals alone.
  }
}

Exit run(int argc, char** argv) {
  const std::array commands = {import_command(),   verify_command(), build_command(),
                               check_command(),    grade_command(),  explain_command(),
                               override_command(), export_command(), doctor_command()};
  CLI::App app("Grades students' C++ against a teacher's doctests.", "grader");
  app.set_version_flag("--version", "grader " GRADER_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  std::vector<std::string> names;
  for (const auto& command : commands) {
    const auto description = command->describe();
    names.push_back(description.name);
    CLI::App* parser = app.add_subcommand(description.name, description.summary)->group("Commands");
    parser->footer("Example:\n  " + description.example);
    for (const Option& option : description.options) {
      add_option(*parser, option);
    }
  }
  app.footer(
      "Example:\n  grader grade exam submissions -o results\n\n"
      "Exit codes: 0 done, 1 a check failed, 2 bad usage or input, 3 a fault of ours or the "
      "machine's.");

  if (const std::string first = argc > 1 ? argv[1] : "-";
      !first.starts_with('-') && std::ranges::count(names, first) == 0) {
    const auto meant = closest(first, names);
    throw InputError(fmt::format("unknown command \"{}\"; {}", first,
                                 meant ? "did you mean " + *meant + "?" : "see grader --help"));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (app.got_subcommand(names[i])) {
      return commands[i]->run();
    }
  }
  fmt::print(stderr, "{}", app.help());
  return Exit::bad_input;
}

int complain(Exit code, const std::string& message) {
  std::fputs((printable(message) + "\n").c_str(), stderr);
  return static_cast<int>(code);
}

}  // namespace
}  // namespace grader::cli

int main(int argc, char** argv) {
  using grader::cli::complain;
  using grader::cli::Exit;
  try {
    const Exit code = grader::cli::run(argc, argv);
    return std::fflush(stdout) == 0 ? static_cast<int>(code)
                                    : complain(Exit::fault, "grader: cannot write the output");
  } catch (const grader::InputError& error) {
    return complain(Exit::bad_input, error.what());
  } catch (const std::exception& error) {
    return complain(Exit::fault, std::string("grader: ") + error.what());
  }
}
