#include "grader/run/connection.hpp"

namespace grader {
namespace {

const fs::path& with_given_files(const fs::path& scratch, const RunEnvironment& run_environment) {
  for (const GivenFile& file : run_environment.given) {
    const fs::path copy = scratch / file.name;
    fs::create_directories(copy.parent_path());
    fs::copy_file(file.path, copy);
    fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write);
  }
  return scratch;
}

}  // namespace

Connection::Connection(const RunEnvironment& run_environment, const sandbox::Limits& limits,
                       const std::function<sandbox::Command(const fs::path&)>& prepare)
    : run_environment_(run_environment),
      scratch_(run_environment.scratch),
      command_(prepare(with_given_files(scratch_.path(), run_environment))),
      process_(run_environment.sandbox.start(command_, limits)) {}

void Connection::begin_step(const sandbox::Limits& limits) {
  process_.begin_turn(limits);
  standard_error_.clear();
}

std::string Connection::receive_line() {
  if (auto line = process_.receive()) {
    return *std::move(line);
  }
  throw explain_ending();
}

const std::string& Connection::standard_error() {
  return standard_error_ += process_.take_err();
}

Failure Connection::confusion(const std::string& cause) {
  return crash("crash.protocol", {{"cause", cause}});
}

Failure Connection::explain_ending() {
  using enum sandbox::Ending::Reason;
  const auto [cause, code] = process_.ending();
  const RunLimits& limits = run_environment_.limits;
  switch (cause) {
    case cpu:
    case wall:
      return out_of_time(process_.turn_usage(), limits, cause == wall);
    case memory:
      return out_of_memory(limits);
    case output:
      return {Verdict::output_limit,
              {"limit.output", {{"limit", std::to_string(limits.output_kb)}}}};
    case disk:
      return {Verdict::output_limit, {"limit.disk", {{"limit", std::to_string(limits.disk_mb)}}}};
    case signalled:
      return explain_signal(code);
    case unrunnable:
      return explain_unrunnable(code);
    case hung_up:
      return confusion("it closed the channel");
    case exited:
      break;
  }
  return explain_exit(code);
}

Failure Connection::explain_exit(int code) {
  return crash("crash.exit", {{"code", std::to_string(code)}});
}

}  // namespace grader
