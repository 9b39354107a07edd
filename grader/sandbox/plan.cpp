#include "grader/sandbox/plan.hpp"

#include <unistd.h>

#include <algorithm>
#include <limits>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::sandbox {
namespace {

std::vector<std::string> our_environment() {
  std::vector<std::string> variables;
  for (char** variable = ::environ; *variable != nullptr; ++variable) {
    variables.emplace_back(*variable);
  }
  return variables;
}

std::vector<std::string> environment_for(const Command& command, const std::string& scratch) {
  // Without MALLOC_ARENA_MAX, each thread's allocator would reserve 64 MB of address space.
  std::vector<std::string> variables{"LC_ALL=C", "PATH=/usr/bin:/bin", "HOME=" + scratch,
                                     "TMPDIR=" + scratch, "MALLOC_ARENA_MAX=1"};
  if (const auto& folders = command.library_folders; !folders.empty()) {
    variables.push_back("LD_LIBRARY_PATH=" + join({folders.begin(), folders.end()}, ":"));
  }
  for (const std::string& added : command.environment) {
    const std::string name = added.substr(0, added.find('=')) + '=';
    std::erase_if(variables, [&](const std::string& old) { return old.starts_with(name); });
    variables.push_back(added);
  }
  return variables;
}

std::vector<std::string> command_line(const fs::path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), fs::absolute(program).string());
  return arguments;
}

}  // namespace

Plan plan_for(const Command& command, const Limits& limits, const Sandbox::Options& options) {
  if (options.landlock && landlock_version() == 0) {
    throw Fault("this kernel has no Landlock, so the sandbox cannot protect files");
  }
  // A job's processes are found through the `children` files. Without them, none would be limited.
  static const bool lists_children = fs::exists("/proc/thread-self/children");
  if (!lists_children) {
    throw Fault("the sandbox needs /proc, and a kernel built with CONFIG_PROC_CHILDREN");
  }
  std::error_code error;
  const std::string scratch = fs::canonical(command.scratch, error).string();
  if (error) {
    throw Fault(command.scratch.string() + ": cannot be a scratch folder: " + error.message());
  }
  const int version = std::min(landlock_version(), options.guards.landlock_version);
  Plan plan{.settings = {.guards = options.guards,
                         .landlock_version = options.landlock ? version : 0,
                         .memory = limits.memory,
                         .disk = limits.disk,
                         .may_fork = command.may_fork,
                         .limit_address_space = command.limit_address_space,
                         .large_stack = command.large_stack},
            .scratch = scratch,
            .command_line = command_line(command.program, command.arguments),
            .environment =
                options.guards.clean_start ? environment_for(command, scratch) : our_environment()};
  for (const fs::path& path : command.readable) {
    if (!path.empty()) {
      plan.readable.push_back(fs::absolute(path).string());
    }
  }
  plan.readable.insert(plan.readable.end(), command.library_folders.begin(),
                       command.library_folders.end());
  return plan;
}

Plan trusted_plan(const fs::path& program, const std::vector<std::string>& arguments) {
  const Bytes any{std::numeric_limits<std::size_t>::max()};
  return {.settings = {.mode = Mode::run_trusted, .memory = any, .disk = any},
          .command_line = command_line(program, arguments),
          .environment = our_environment()};
}

}  // namespace grader::sandbox
