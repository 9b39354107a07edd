#include "grader/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "grader/cli/commands.hpp"
#include "grader/cli/registry.hpp"
#include "grader/feedback/catalogue.hpp"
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
    added->allow_extra_args(false);  // Or a list option would swallow positional arguments.
  }
}

Exit run(int argc, char** argv) {
  register_languages_and_kinds();
  const auto commands = all_commands();
  CLI::App app(fmt::format("{}.", program_summary), "grader");
  app.set_version_flag("--version", fmt::format("grader {}", program_version),
                       "Print the version and exit");
  app.require_subcommand(0, 1);
  std::vector<std::string> names;
  std::string lang;
  for (const auto& command : commands) {
    const auto description = describe_fully(*command, lang);
    names.push_back(description.name);
    CLI::App* parser = app.add_subcommand(description.name, description.summary)->group("Commands");
    parser->footer("Example:\n  " + description.example);
    for (const Option& option : description.options) {
      add_option(*parser, option);
    }
  }
  std::vector<std::string> exits;
  exits.reserve(exit_meanings.size());
  for (const char* meaning : exit_meanings) {
    exits.push_back(fmt::format("{} {}", exits.size(), meaning));
  }
  app.footer("Example:\n  grader grade exam submissions -o results\n\nExit codes: " +
             join(exits, ", ") + ".");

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
      set_language(lang);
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

int run_command_line(int argc, char** argv) {
  // Makes a write past `ulimit -f` fail, not kill us. Unlike SIG_IGN, a handler is not inherited.
  std::signal(SIGXFSZ, [](int) {});
  try {
    const Exit code = run(argc, argv);
    return std::fflush(stdout) == 0 ? static_cast<int>(code)
                                    : complain(Exit::fault, "grader: cannot write the output");
  } catch (const InputError& error) {
    return complain(Exit::bad_input, error.what());
  } catch (const std::exception& error) {
    return complain(Exit::fault, std::string("grader: ") + error.what());
  }
}

}  // namespace grader::cli
