#include "grader/lang/python/program.hpp"

#include "grader/lang/python/interpreter.hpp"
#include "grader/run/ending.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::python {
namespace {

using namespace std::chrono_literals;

constexpr sandbox::Limits syntax_limits{.cpu = 20s,
                                        .wall = 20s,
                                        .memory = {std::size_t{1536} << 20},
                                        .output = {std::size_t{8} << 20},
                                        .disk = {std::size_t{1} << 20}};

Message does_not_compile(const std::string& place, const std::string& error) {
  return {"compile_error.file", {{"place", place}, {"error", error}}};
}

std::optional<Message> syntax_error(const ProgramSources& sources, const fs::path& folder,
                                    Tools& tools) {
  const fs::path checker = resource("lang/python/syntax.py");
  std::vector<std::string> arguments = {"-S", checker, folder};
  for (const auto& file : sources.files) {
    if (language_of_source(file.name) == sources.language) {
      arguments.push_back(file.name);
    }
  }
  const TempDir scratch(tools.scratch());
  sandbox::Command command = tools.get<Interpreter>().command(arguments, scratch.path());
  command.readable.insert(command.readable.end(), {checker, folder});
  const auto finished = tools.sandbox().run(command, syntax_limits);
  if (const auto exhaustion = exhaustion_of(finished)) {
    return does_not_compile(sources.units.front(), *exhaustion);
  }
  if (!finished.ending.succeeded()) {
    throw Fault("Python does not run in the sandbox: " + printable(trim(finished.last_words)));
  }
  const auto lines = lines_of(finished.out);  // The file, the line and the error.
  if (lines.size() < 3) {
    return std::nullopt;
  }
  const int line = std::stoi(std::string(lines[1]));
  return does_not_compile(std::string(lines[0]) + (line > 0 ? ":" + std::to_string(line) : ""),
                          abbreviate(printable_line(lines[2]), 400));
}

}  // namespace

Runnable build_program(const ProgramSources& sources, Tools& tools) {
  auto folder = std::make_shared<const TempDir>(tools.scratch());
  write_files(folder->path(), sources.files);
  if (const auto error = syntax_error(sources, folder->path(), tools)) {
    return not_compiled(*error);
  }
  auto command = tools.get<Interpreter>().command({*folder / sources.units.front()}, {});
  command.readable.push_back(folder->path());
  return {std::move(command), std::move(folder)};
}

Failure explain_exit(const sandbox::Finished& run, std::string_view code) {
  if (run.ending.code != 1 ||
      run.err.find("Traceback (most recent call last):") == std::string::npos) {
    return exited(run.ending.code);
  }
  const auto lines = lines_of(trim(run.last_words));
  const std::string exception = lines.empty() ? "" : abbreviate(lines.back(), 200);
  const auto quoted = split(exception, '\'');
  if (exception.starts_with("ModuleNotFoundError") && quoted.size() == 3 &&
      code.find(quoted[1]) != std::string::npos) {
    return {Verdict::pending, {"python.library", {{"name", std::string(quoted[1])}}}};
  }
  return exception.starts_with("EOFError") ? crash("trial.end_of_input")
                                           : crash("trial.raised", {{"exception", exception}});
}

}  // namespace grader::python
