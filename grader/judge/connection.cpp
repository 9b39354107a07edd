#include "grader/judge/connection.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "grader/judge/crashes/report.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

std::string seconds(sandbox::Duration time) {
  return fmt::format("{:.2f}", std::chrono::duration<double>(time).count());
}

std::vector<std::string> environment_of(const Program& program) {
  if (program.origin == Program::Origin::sanitized) {
    return crashes::report_environment();
  }
  std::vector<std::string> variables = program.environment;
  variables.emplace_back("ASAN_OPTIONS=detect_leaks=0");  // A check for leaks needs ptrace.
  return variables;
}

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

Failure out_of_time(const sandbox::Usage& usage, const RunLimits& limits, bool was_waiting) {
  return {Verdict::time_limit,
          {was_waiting ? "limit.wall" : "limit.cpu",
           {{"cpu", seconds(usage.cpu)},
            {"wall", seconds(usage.wall)},
            {"limit", fmt::format("{:g}", std::chrono::duration<double>(limits.cpu).count())}}}};
}

Failure out_of_memory(const RunLimits& limits) {
  return {Verdict::memory_limit, {"limit.memory", {{"limit", std::to_string(limits.memory_mb)}}}};
}

Failure crash(std::string key, std::map<std::string, std::string> blanks) {
  return {Verdict::runtime_error, {std::move(key), std::move(blanks)}};
}

std::optional<Failure> lacks_library(std::string_view standard_error, const std::string& file) {
  const std::string_view line = standard_error.substr(0, standard_error.find('\n'));
  for (const char* words : {": error while loading shared libraries: ", ": symbol lookup error: ",
                            "' not found (required by "}) {
    if (line.find(words) != std::string_view::npos) {
      return Failure{Verdict::pending, {"crash.libraries", {{"file", file}}}};
    }
  }
  return std::nullopt;
}

Failure signalled(int signal, Language language) {
  if ((signal == SIGSEGV || signal == SIGBUS) && language != Language::python) {
    return crash("crash.memory_access");
  }
  if (signal == SIGKILL || signal == SIGTERM) {
    return crash("crash.killed");  // Perhaps by a kernel that is short of memory.
  }
  if ((signal == SIGILL || signal == SIGTRAP) && language != Language::python) {
    return crash("trial.trap");
  }
  if (signal == SIGFPE) {
    return crash("crash.division");
  }
  const char* name = ::sigabbrev_np(signal);
  return crash(signal == SIGABRT ? "crash.abort" : "crash.signal",
               {{"signal", name == nullptr ? std::to_string(signal) : std::string("SIG") + name}});
}

Connection::Connection(const Program& program, const RunEnvironment& run_environment,
                       const sandbox::Limits& limits)
    : Connection(program, run_environment, limits, [&](const fs::path& scratch) {
        return sandbox::Command{.program = *program.build.program,
                                .environment = environment_of(program),
                                .scratch = scratch,
                                .readable = readable_by(program.origin),
                                .library_folders = program.build.library_folders,
                                .limit_address_space = program.origin == Program::Origin::built};
      }) {}

Connection::Connection(const Program& program, const RunEnvironment& run_environment,
                       const sandbox::Limits& limits,
                       const std::function<sandbox::Command(const fs::path&)>& prepare)
    : program_(program),
      run_environment_(run_environment),
      scratch_(run_environment.scratch),
      process_(run_environment.sandbox.start(
          prepare(with_given_files(scratch_.path(), run_environment)), limits)) {}

void Connection::open() {
  const Reply first = receive({});
  if (const auto* broken = std::get_if<reply::Unavailable>(&first)) {
    // The initialiser of a global variable has reached a function that was set aside.
    throw Failure{Verdict::compile_error, compile_error_message(broken->where, program_)};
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
  process_.take_out();
  process_.take_err();
}

bool Connection::restart(const sandbox::Limits& limits) {
  // The peak is the process's, and a high one would be taken for the cause of a later crash.
  if (!program_.build.can_restart || process_.high_water().count > limits.memory.count / 2) {
    return false;
  }
  try {
    begin_step(limits);
    send({{"restart", true}});
    open();
  } catch (const Failure&) {
    return false;
  }
  return true;
}

void Connection::begin_step(const sandbox::Limits& limits) {
  process_.begin_turn(limits);
  standard_error_.clear();
}

void Connection::send(const nlohmann::json& message) {
  process_.send(message.dump());
}

Reply Connection::receive(const steps::DecodeHook& handles) {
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
  using Cause = sandbox::Ending::Cause;
  const auto [cause, code] = process_.ending();
  const RunLimits& limits = run_environment_.limits;
  const bool is_ours = program_.origin == Program::Origin::built;
  const bool is_python = program_.origin == Program::Origin::python;
  switch (cause) {
    case Cause::cpu:
    case Cause::wall:
      return out_of_time(process_.turn_usage(), limits, cause == Cause::wall);
    case Cause::memory:
      return out_of_memory(limits);
    case Cause::output:
      return {Verdict::output_limit,
              {"limit.output", {{"limit", std::to_string(limits.output_kb)}}}};
    case Cause::disk:
      return {Verdict::output_limit, {"limit.disk", {{"limit", std::to_string(limits.disk_mb)}}}};
    case Cause::signalled:
      return explain_signal(code);
    case Cause::unrunnable:
      if (is_python) {
        throw Fault(fmt::format("cannot run Python: {}", ::strerrordesc_np(code)));
      }
      // Our copy has its run bit, so only a folder mounted with noexec can deny access to it.
      if (is_ours || ::access(program_.build.program->c_str(), X_OK) != 0) {
        throw Fault(fmt::format("{}: cannot run programs from here: {}",
                                program_.build.program->string(), ::strerrordesc_np(code)));
      }
      return crash("crash.unrunnable",
                   {{"file", program_.exercise->name}, {"cause", ::strerrordesc_np(code)}});
    case Cause::hung_up:
      return confusion("it closed the channel");
    case Cause::exited:
      break;
  }
  if (is_python) {
    return crash("crash.exit", {{"code", std::to_string(code)}});
  }
  if (const auto lack = lacks_library(standard_error(), program_.exercise->name);
      lack && !greeted_ && !is_ours) {
    return *lack;
  }
  return crash(greeted_ || is_ours ? "crash.exit" : "crash.no_greeting",
               {{"code", std::to_string(code)}, {"file", program_.exercise->name}});
}

Failure Connection::explain_signal(int signal) {
  if (overflowed_stack_) {
    return crash("crash.stack");
  }
  // These come of _GLIBCXX_ASSERTIONS, and name only the library's own files.
  for (const auto& [assertion, key] :
       {std::pair("size()' failed", "crash.index"), std::pair("empty()' failed", "crash.empty")}) {
    if (signal == SIGABRT && standard_error().find("/c++/") != std::string::npos &&
        standard_error().find(assertion) != std::string::npos) {
      standard_error_.clear();
      return crash(key);
    }
  }
  return signalled(signal,
                   program_.origin == Program::Origin::python ? Language::python : Language::cpp);
}

}  // namespace grader
