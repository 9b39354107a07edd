#include "grader/sandbox/sandbox.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "grader/sandbox/fork_server.hpp"
#include "grader/sandbox/plan.hpp"
#include "grader/sandbox/process.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/warden.hpp"
#include "grader/util/files.hpp"

namespace grader::sandbox {
namespace {

Finished run_to_end(const Plan& plan, const Limits& limits, const Streams::Files& files = {}) {
  Process::Impl process(plan, limits, files);
  process.receive();  // With no channel, this returns only at the end.
  Streams& streams = process.streams();
  return {process.ending(), process.turn_usage(), streams.take_out(), streams.take_err(),
          std::string(streams.last_words())};
}

}  // namespace

Sandbox::Sandbox(Options options) : options_(options) {}

Finished Sandbox::run(const Command& command, const Limits& limits) const {
  return run_to_end(plan_for(command, limits, options_), limits, {command.input, command.output});
}

Process Sandbox::start(const Command& command, const Limits& limits) const {
  if (command.fork_server != nullptr) {
    if (auto forked = command.fork_server->start(command, limits, options_)) {
      return *std::move(forked);
    }
  }
  Plan plan = plan_for(command, limits, options_);
  plan.settings.has_channel = true;
  return Process(
      std::make_unique<Process::Impl>(plan, limits, Streams::Files{command.input, command.output}));
}

Janitor::Janitor(const fs::path& folder)
    : warden_(std::make_unique<Warden>(
          Plan{.settings = {.duty = Duty::sweep}, .scratch = fs::absolute(folder).string()},
          Warden::Ends())) {}

Janitor::~Janitor() = default;

int landlock_version() {
  constexpr unsigned ask_for_version = 1;
  static const long version = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, ask_for_version);
  return static_cast<int>(std::max(version, 0L));
}

std::vector<fs::path> runtime_paths() {
  std::vector<fs::path> paths{"/etc/ld.so.cache", "/lib64", "/usr/lib64"};
  if (const fs::path triplet = GRADER_LIBRARY_ARCHITECTURE; !triplet.empty()) {
    paths.push_back("/lib" / triplet);
    paths.push_back("/usr/lib" / triplet);
  }
  std::erase_if(paths, [](const fs::path& path) { return !fs::exists(path); });
  return paths;
}

Finished run_trusted(const fs::path& program, const std::vector<std::string>& arguments) {
  // It has a warden all the same, so that it does not outlive the grader.
  const Plan plan = trusted_plan(program, arguments);
  const Bytes any = plan.settings.memory;
  return run_to_end(plan, {Duration::max(), Duration::max(), any, any, any});
}

}  // namespace grader::sandbox
