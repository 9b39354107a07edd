#include "grader/sandbox/sandbox.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "grader/sandbox/fork_server.hpp"
#include "grader/sandbox/plan.hpp"
#include "grader/sandbox/process.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/supervisor.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::sandbox {
namespace {

Finished run_to_end(const Plan& plan, const Limits& limits,
                    const Streams::Redirections& files = {}) {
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
  return Process(std::make_unique<Process::Impl>(
      plan, limits, Streams::Redirections{command.input, command.output}));
}

TempDirCleaner::TempDirCleaner(const fs::path& folder)
    : supervisor_(std::make_unique<Supervisor>(
          Plan{.settings = {.mode = Mode::sweep}, .scratch = fs::absolute(folder).string()},
          Supervisor::Ends())) {}

TempDirCleaner::~TempDirCleaner() = default;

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

bool is_runtime_path(const fs::path& path) {
  return std::ranges::any_of(runtime_paths(),
                             [&](const fs::path& folder) { return is_within(path, folder); });
}

std::vector<fs::path> library_folders_of(const fs::path& program,
                                         const std::vector<std::string>& plugins) {
  // As for ldd, the loader prints `NAME => PATH (ADDRESS)` for each library, and runs nothing.
  const Finished listing = run_trusted(
      "/usr/bin/env", {"LD_TRACE_LOADED_OBJECTS=1", "LD_PRELOAD=" + join(plugins, ":"), program});
  std::vector<fs::path> folders;
  for (const std::string_view line : lines_of(listing.out)) {
    const std::size_t arrow = line.find(" => /");
    if (arrow == std::string_view::npos) {
      continue;
    }
    const fs::path file = line.substr(0, line.rfind(" (")).substr(arrow + 4);
    if (const fs::path folder = fs::weakly_canonical(file.parent_path());
        std::ranges::count(folders, folder) == 0 && !is_runtime_path(folder)) {
      folders.push_back(folder);
    }
  }
  return folders;
}

Finished run_trusted(const fs::path& program, const std::vector<std::string>& arguments) {
  // Even a trusted tool has a supervisor, so that it does not outlive the grader.
  const Plan plan = trusted_plan(program, arguments);
  const Bytes any = plan.settings.memory;
  return run_to_end(plan, {Duration::max(), Duration::max(), any, any, any});
}

}  // namespace grader::sandbox
