#include "grader/checks/io/execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <csignal>
#include <fstream>

#include "grader/checks/io/file_reader.hpp"
#include "grader/lang/support.hpp"
#include "grader/run/ending.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

constexpr std::size_t max_error_bytes = 1000;

/// Returns the size of the copy.
std::size_t copy_to(const fs::path& original, const fs::path& copy) {
  std::error_code error;
  fs::create_directories(copy.parent_path(), error);
  fs::remove(copy, error);
  if (!fs::copy_file(original, copy, error)) {
    throw Fault(fmt::format("cannot copy {}: {}", original.string(), error.message()));
  }
  return fs::file_size(copy);
}

/// Copies the files into the folder. Returns the most that they can take of the disk limit.
std::size_t copy_all(const fs::path& folder, const std::vector<GivenFile>& files) {
  constexpr std::size_t entry_size = 4096;
  std::size_t size = 0;
  for (const auto& [name, path] : files) {
    const auto entries = static_cast<std::size_t>(std::distance(name.begin(), name.end()));
    size += copy_to(path, folder / name) + entries * entry_size;
  }
  return size;
}

}  // namespace

bool lacks_last_newline(const fs::path& file) {
  const auto size = fs::file_size(file);
  return size > 0 && FileReader(file, size - 1).take(1) != "\n";
}

Execution::Execution(const Program& program, const IoTest& trial, sandbox::Duration time,
                     const Tools& tools)
    : program_(program), limits_(program.limits), folder_(tools.scratch()) {
  // Raise the assignment's output limit if needed, so that the right answer always fits.
  limits_.output_kb = std::max(limits_.output_kb, (2 * fs::file_size(trial.answer) >> 10) + 1);

  // The input is copied, since a program can find its path and the answer lies beside the original.
  // A pipe would also hide the path, but fast readers ask for the input's size or map it.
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
  std::size_t given_bytes = copy_all(command.scratch, tools.assignment().given_files);
  if (const auto& included = program.exercise->included; included.contains(program.language)) {
    given_bytes += copy_all(command.scratch, included.at(program.language));
  }
  given_bytes += copy_all(command.scratch, trial.files);

  finished_ = tools.sandbox().run(command, sandbox_limits(limits_, time, given_bytes));
}

std::unique_ptr<Execution> Execution::timed(const Program& program, const IoTest& trial,
                                            Allowance allowance, Tools& tools) {
  std::unique_ptr<Execution> run;
  run_timed(tools.gate(), allowance, program.limits.cpu, [&](sandbox::Duration time) {
    run.reset();
    run = std::make_unique<Execution>(program, trial, time, tools);
    const auto failure = run->failure();
    return RunEnd{failure ? cause_of(failure->message) : Cause::other, run->ended_late(),
                  run->finished_.usage.wall};
  });
  return run;
}

std::optional<Failure> Execution::failure() const {
  const auto [cause, code] = finished_.ending;
  if (ended_late() || cause == sandbox::Ending::Reason::cpu ||
      cause == sandbox::Ending::Reason::wall) {
    return Failure{Verdict::time_limit,
                   {cause == sandbox::Ending::Reason::wall ? "limit.wall" : "trial.cpu",
                    out_of_time(finished_.usage, limits_, false).message.blanks}};
  }
  switch (cause) {
    case sandbox::Ending::Reason::memory:
      return Failure{Verdict::memory_limit,
                     {"trial.memory", out_of_memory(limits_).message.blanks}};
    case sandbox::Ending::Reason::output:
      return Failure{Verdict::output_limit,
                     {"trial.output", {{"limit", std::to_string(limits_.output_kb)}}}};
    case sandbox::Ending::Reason::disk:
      return Failure{Verdict::output_limit,
                     {"limit.disk", {{"limit", std::to_string(limits_.disk_mb)}}}};
    case sandbox::Ending::Reason::signalled:
      return code == SIGABRT ? crash("trial.abort")
                             : signalled(code, program_.language->is_compiled);
    case sandbox::Ending::Reason::unrunnable:
      return unrunnable(
          program_.command.program, code,
          program_.is_prebuilt ? std::optional(program_.exercise->name) : std::nullopt);
    default:
      break;
  }
  if (finished_.ending.succeeded()) {
    return std::nullopt;
  }
  return program_.is_prebuilt
             ? lacks_library(finished_.err, program_.exercise->name).value_or(exited(code))
             : program_.language.support().explain_exit(finished_, program_.code);
}

bool Execution::ended_late() const {
  const sandbox::Ending::Reason cause = finished_.ending.reason;
  return (cause == sandbox::Ending::Reason::exited ||
          cause == sandbox::Ending::Reason::signalled) &&
         cpu() > limits_.cpu;
}

std::string Execution::crash_report() const {
  const std::string& start = finished_.err;
  return start.ends_with(finished_.last_words) ? start : start + "\n" + finished_.last_words;
}

std::string Execution::standard_error() const {
  // A traceback names the temporary folder, which differs from run to run.
  const auto tidy = [&](const std::string& text) {
    return program_.files ? boost::replace_all_copy(text, (*program_.files / "").string(), "")
                          : text;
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
