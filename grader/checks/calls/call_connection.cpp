#include "grader/checks/calls/call_connection.hpp"

#include <csignal>
#include <nlohmann/json.hpp>

#include "grader/lang/cpp/crashes/report.hpp"

namespace grader {
namespace {

std::vector<std::string> environment_of(const CallServer& program) {
  if (program.origin == CodeOrigin::sanitized) {
    return crashes::report_environment();
  }
  std::vector<std::string> variables = program.environment;
  variables.emplace_back("ASAN_OPTIONS=detect_leaks=0");  // The leak check needs ptrace.
  return variables;
}

}  // namespace

CallConnection::CallConnection(const CallServer& program, const RunEnvironment& run_environment,
                               const sandbox::Limits& limits)
    : Connection(run_environment, limits,
                 [&](const fs::path& scratch) {
                   return sandbox::Command{
                       .program = *program.build.program,
                       .environment = environment_of(program),
                       .scratch = scratch,
                       .readable = readable_by(program.origin),
                       .library_folders = program.build.library_folders,
                       .limit_address_space = program.origin == CodeOrigin::built};
                 }),
      program_(program) {}

void CallConnection::open() {
  const Reply first = receive({});
  if (const auto* broken = std::get_if<reply::Unavailable>(&first)) {
    // A global variable's initialiser called a function that was set aside for not compiling.
    throw Failure{Verdict::compile_error, program_.message_for(broken->where)};
  }
  if (!std::holds_alternative<reply::Hello>(first)) {
    throw confusion("no greeting");
  }
  greeted_ = true;
  if (const TracePlan& plan = program_.build.trace; !plan.own.empty()) {
    std::set<std::uint64_t> marked;
    for (const auto* named : {&plan.called, &plan.forbidden}) {
      for (const auto& [name, addresses] : *named) {
        marked.insert(addresses.begin(), addresses.end());
      }
    }
    send({{"trace", {{"own", plan.own}, {"marked", marked}}}});
    receive({});
  }
  process().take_out();
  process().take_err();
}

void CallConnection::send(const nlohmann::json& message) {
  process().send(message.dump());
}

Reply CallConnection::receive(const steps::DecodeHook& handles) {
  while (true) {
    try {
      Reply reply = parse_reply(receive_line(), handles);
      const auto* event = std::get_if<reply::Event>(&reply);
      if (event == nullptr || event->name != "stack_overflow") {
        return reply;
      }
      overflowed_stack_ = true;
    } catch (const MalformedReply& error) {
      throw confusion(error.what());
    }
  }
}

Failure CallConnection::explain_signal(int signal) {
  if (overflowed_stack_) {
    return crash("crash.stack");
  }
  // These messages come from _GLIBCXX_ASSERTIONS, and name only the standard library's files.
  for (const auto& [assertion, key] :
       {std::pair("size()' failed", "crash.index"), std::pair("empty()' failed", "crash.empty")}) {
    if (signal == SIGABRT && standard_error().find("/c++/") != std::string::npos &&
        standard_error().find(assertion) != std::string::npos) {
      forget_standard_error();
      return crash(key);
    }
  }
  return signalled(signal, true);
}

Failure CallConnection::explain_exit(int code) {
  const std::string& file = program_.exercise->name;
  const bool never_started = !greeted_ && program_.origin != CodeOrigin::built;
  if (const auto lack = lacks_library(standard_error(), file); lack && never_started) {
    return *lack;
  }
  return crash(never_started ? "crash.no_greeting" : "crash.exit",
               {{"code", std::to_string(code)}, {"file", file}});
}

Failure CallConnection::explain_unrunnable(int error) {
  return unrunnable(
      *program_.build.program, error,
      program_.origin == CodeOrigin::built ? std::nullopt : std::optional(program_.exercise->name));
}

}  // namespace grader
