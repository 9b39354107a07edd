#include "grader/checks/io/validator.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "grader/checks/io/excerpt.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

constexpr int exit_accepted = 42;
constexpr int exit_rejected = 43;

/// The limits that a problem package may assume for its validator.
sandbox::Limits limits_for(std::chrono::seconds time) {
  return {.cpu = time,
          .wall = time,
          .memory = {std::size_t{2048} << 20},
          .output = {std::size_t{8} << 20},
          .disk = {std::size_t{64} << 20}};
}

std::string how_it_failed(const sandbox::Ending& ending) {
  switch (ending.reason) {
    case sandbox::Ending::Reason::exited:
      return fmt::format("ended with exit code {}, and not with {} or {}", ending.code,
                         exit_accepted, exit_rejected);
    case sandbox::Ending::Reason::cpu:
    case sandbox::Ending::Reason::wall:
      return "ran out of time";
    case sandbox::Ending::Reason::memory:
      return "ran out of memory";
    case sandbox::Ending::Reason::output:
    case sandbox::Ending::Reason::disk:
      return "wrote too much";
    case sandbox::Ending::Reason::unrunnable:
      return "could not be started";
    default:
      return "crashed";
  }
}

std::string feedback_in(const fs::path& file) {
  return fs::is_regular_file(file) ? std::string(trim(start_of(file))) : "";
}

}  // namespace

Validator::Validator(const WholeProgram& program, Tools& tools)
    : tools_(tools),
      time_(program.validator_time),
      runnable_(build_tool(read_program(program.validator), tools)) {
  if (runnable_.failure) {
    const auto& blanks = runnable_.failure->message.blanks;
    throw InputError(blanks.at("place"), "the validator does not compile: " + blanks.at("error"));
  }
}

Validator::Judgement Validator::judge(const IoTest& trial, const fs::path& output,
                                      const std::vector<std::string>& options) const {
  const TempDir feedback(tools_.scratch());
  sandbox::Command command = runnable_.command;
  command.scratch = feedback.path();
  command.input = output;
  command.readable.insert(command.readable.end(), {trial.input, trial.answer, output});
  command.arguments.insert(command.arguments.end(), {trial.input, trial.answer, feedback / ""});
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  const auto finished = tools_.sandbox().run(command, limits_for(time_));

  const std::string for_judges = feedback_in(feedback / "judgemessage.txt");
  const auto [cause, code] = finished.ending;
  if (cause != sandbox::Ending::Reason::exited ||
      (code != exit_accepted && code != exit_rejected)) {
    const std::string said(trim(for_judges + "\n" + finished.last_words));
    throw Fault(fmt::format("the validator {} on {}{}{}", how_it_failed(finished.ending),
                            printable_line(trial.input.filename().string()),
                            said.empty() ? "" : ": ", abbreviate(printable_line(said), 400)));
  }
  const std::string share = feedback_in(feedback / "score_multiplier.txt");
  const bool is_partial = !share.empty() && std::strtod(share.c_str(), nullptr) != 1;
  return {
      .accepted = code == exit_accepted,
      .message = std::string(trim(feedback_in(feedback / "teammessage.txt") + " " + for_judges)),
      .score = is_partial ? share : feedback_in(feedback / "score.txt")};
}

}  // namespace grader::programs
