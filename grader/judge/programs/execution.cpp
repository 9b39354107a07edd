#include "grader/judge/programs/execution.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "grader/judge/connection.hpp"
#include "grader/judge/programs/file_reader.hpp"
#include "grader/judge/waiting.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

using Cause = sandbox::Ending::Cause;

constexpr std::size_t max_error_bytes = 1000;

bool is_kill(const sandbox::Ending& ending) {
  return ending.cause == Cause::signalled && (ending.code == SIGKILL || ending.code == SIGTERM);
}

/// Gives its size.
std::size_t copy_to(const fs::path& original, const fs::path& copy) {
  std::error_code error;
  fs::create_directories(copy.parent_path(), error);
  fs::remove(copy, error);
  if (!fs::copy_file(original, copy, error)) {
    throw Fault(fmt::format("cannot copy {}: {}", original.string(), error.message()));
  }
  return fs::file_size(copy);
}

/// Gives the most that they can take of the disk's allowance.
std::size_t furnish(const fs::path& folder, const std::vector<GivenFile>& files) {
  constexpr std::size_t entry_size = 4096;
  std::size_t size = 0;
  for (const auto& [name, path] : files) {
    const auto entries = static_cast<std::size_t>(std::distance(name.begin(), name.end()));
    size += copy_to(path, folder / name) + entries * entry_size;
  }
  return size;
}

std::string without(std::string text, const std::string& unwanted) {
  for (auto at = text.find(unwanted); at != std::string::npos; at = text.find(unwanted, at)) {
    text.erase(at, unwanted.size());
  }
  return text;
}

}  // namespace

bool lacks_last_newline(const fs::path& file) {
  const auto size = fs::file_size(file);
  return size > 0 && FileReader(file, size - 1).take(1) != "\n";
}

Execution::Execution(const Runnable& program, const Trial& trial, const Exercise& exercise,
                     const Assignment& assignment, sandbox::Duration allowance,
                     const ProgramTools& tools)
    : program_(program),
      exercise_(exercise),
      limits_(exercise.program->limits),
      folder_(tools.scratch) {
  // Whatever the assignment says, the right answer fits.
  limits_.output_kb = std::max(limits_.output_kb, (2 * fs::file_size(trial.answer) >> 10) + 1);

  // A program can ask where its input lies, and the answer lies beside the original. A pipe would
  // hide that too, but fast ways of reading ask for the input's size or map it.
  sandbox::Command command = program.command;
  command.input = folder_ / "input";
  command.output = output();
  command.scratch = folder_ / "work";
  command.readable.push_back(command.input);
  command.arguments.insert(command.arguments.end(), trial.arguments.begin(), trial.arguments.end());
  copy_to(trial.input, command.input);
  if (!trial.is_verbatim && lacks_last_newline(command.input)) {
    fs::permissions(command.input, fs::perms::owner_write, fs::perm_options::add);
    if (!(std::ofstream(command.input, std::ios::app) << '\n' << std::flush)) {
      throw Fault("cannot write " + command.input.string());
    }
  }

  fs::create_directory(command.scratch);
  std::size_t furniture = furnish(command.scratch, assignment.given_files);
  if (const auto& included = exercise.program->included; included.contains(program.language)) {
    furniture += furnish(command.scratch, included.at(program.language));
  }
  furniture += furnish(command.scratch, trial.files);

  finished_ = tools.sandbox.run(command, {.cpu = allowance,
                                          .wall = allowance,
                                          .memory = {limits_.memory_mb << 20},
                                          .output = {limits_.output_kb << 10},
                                          .disk = {(limits_.disk_mb << 20) + furniture}});
}

std::optional<Failure> Execution::failure() const {
  const auto [cause, code] = finished_.ending;
  if (ended_late() || cause == Cause::cpu || cause == Cause::wall) {
    return Failure{Verdict::time_limit,
                   {cause == Cause::wall ? "limit.wall" : "trial.cpu",
                    out_of_time(finished_.usage, limits_, false).message.blanks}};
  }
  switch (cause) {
    case Cause::memory:
      return Failure{Verdict::memory_limit,
                     {"trial.memory", out_of_memory(limits_).message.blanks}};
    case Cause::output:
      return Failure{Verdict::output_limit,
                     {"trial.output", {{"limit", std::to_string(limits_.output_kb)}}}};
    case Cause::disk:
      return Failure{Verdict::output_limit,
                     {"limit.disk", {{"limit", std::to_string(limits_.disk_mb)}}}};
    case Cause::signalled:
      return explain_signal();
    case Cause::unrunnable:
      // Our copy has its run bit, so only a folder mounted with noexec can deny access to it.
      if (!program_.is_prebuilt || ::access(program_.command.program.c_str(), X_OK) != 0) {
        throw Fault(fmt::format("{}: cannot run programs from here: {}",
                                program_.command.program.string(), ::strerrordesc_np(code)));
      }
      return crash("crash.unrunnable",
                   {{"file", exercise_.name}, {"cause", ::strerrordesc_np(code)}});
    default:
      return finished_.ending.succeeded() ? std::nullopt : std::optional(explain_exit());
  }
}

bool Execution::ended_late() const {
  const Cause cause = finished_.ending.cause;
  return (cause == Cause::exited || cause == Cause::signalled) && cpu() > limits_.cpu;
}

bool Execution::is_doubtful() const {
  return ended_late() || is_kill(finished_.ending) ||
         (finished_.ending.cause == Cause::wall &&
          may_have_been_held_up(finished_.usage.wall, limits_.cpu * 3 / 2));
}

Failure Execution::explain_exit() const {
  if (const auto lack = lacks_library(finished_.err, exercise_.name);
      lack && program_.is_prebuilt) {
    return *lack;
  }
  if (program_.language == Language::python && finished_.ending.code == 1 &&
      finished_.err.find("Traceback (most recent call last):") != std::string::npos) {
    const auto lines = lines_of(trim(finished_.last_words));
    const std::string exception = lines.empty() ? "" : abbreviate(lines.back(), 200);
    const auto quoted = split(exception, '\'');
    if (exception.starts_with("ModuleNotFoundError") && quoted.size() == 3 &&
        program_.source.find(quoted[1]) != std::string::npos) {
      return {Verdict::pending, {"python.library", {{"name", std::string(quoted[1])}}}};
    }
    return exception.starts_with("EOFError") ? crash("trial.end_of_input")
                                             : crash("trial.raised", {{"exception", exception}});
  }
  return crash("trial.exit", {{"code", std::to_string(finished_.ending.code)}});
}

Failure Execution::explain_signal() const {
  const int signal = finished_.ending.code;
  return signal == SIGABRT ? crash("trial.abort") : signalled(signal, program_.language);
}

std::string Execution::standard_error() const {
  // A traceback names the temporary folder, which differs from run to run.
  const auto tidy = [&](const std::string& text) {
    return program_.files ? without(text, *program_.files / "") : text;
  };
  std::string start = tidy(finished_.err);
  if (start.size() <= max_error_bytes) {
    return start;
  }
  const std::string& end = finished_.last_words;
  const std::size_t line_end = end.find('\n');
  return abbreviate(start, max_error_bytes / 2) + "\n" +
         (line_end == std::string::npos ? "" : tidy(end.substr(line_end + 1)));
}

}  // namespace grader::programs
