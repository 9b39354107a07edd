#include "grader/sandbox/supervisor/landlock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <utility>

#include "grader/sandbox/checked.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {
namespace {

// The kernel's interface is defined here because installed headers are often older than the kernel.

using Rights = std::uint64_t;

constexpr Rights execute = 1 << 0;
constexpr Rights write_file = 1 << 1;
constexpr Rights read_file = 1 << 2;
constexpr Rights read_folder = 1 << 3;
constexpr Rights remove_folder = 1 << 4;
constexpr Rights remove_file = 1 << 5;
constexpr Rights make_folder = 1 << 7;
constexpr Rights make_file = 1 << 8;
constexpr Rights all_of_version_1 = (1 << 13) - 1;
constexpr Rights move_between_folders = 1 << 13;
constexpr Rights truncate_file = 1 << 14;
constexpr Rights control_device = 1 << 15;
constexpr Rights bind_and_connect_tcp = 0b11;
constexpr Rights abstract_sockets_and_signals = 0b11;

struct Handled {
  Rights files;
  Rights network;
  Rights scopes;
};

struct [[gnu::packed]] PathRule {
  static constexpr int type = 1;
  Rights allowed;
  std::int32_t descriptor;
};

/// Every right that a Landlock version can deny. Older kernels accept newer fields that are zero.
Handled handled_by(int version) {
  const auto since = [&](int first, Rights rights) { return version >= first ? rights : 0; };
  return {.files = all_of_version_1 | since(2, move_between_folders) | since(3, truncate_file) |
                   since(5, control_device),
          .network = since(4, bind_and_connect_tcp),
          .scopes = since(6, abstract_sockets_and_signals)};
}

class Ruleset {
 public:
  explicit Ruleset(int version)
      : handled_(handled_by(version)),
        ruleset_(static_cast<int>(
            checked(::syscall(SYS_landlock_create_ruleset, &handled_, sizeof handled_, 0),
                    "create a Landlock ruleset"))) {}

  /// Skips a path that does not exist or that the supervisor itself cannot access.
  void allow(const std::string& path, Rights rights) {
    const Descriptor target(::open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!target && (errno == ENOENT || errno == ENOTDIR || errno == EACCES)) {
      return;
    }
    struct stat status {};
    if (!target || ::fstat(target.get(), &status) != 0) {
      fail_to("open " + path);
    }
    if (!S_ISDIR(status.st_mode)) {
      rights &= execute | write_file | read_file | truncate_file;
    }
    const PathRule rule{rights & handled_.files, target.get()};
    checked(::syscall(SYS_landlock_add_rule, ruleset_.get(), PathRule::type, &rule, 0),
            "allow access to " + path);
  }

  Descriptor take() { return std::move(ruleset_); }

 private:
  Handled handled_;
  Descriptor ruleset_;
};

}  // namespace

Descriptor make_ruleset(const Plan& plan) {
  Ruleset rules(plan.settings.landlock_version);
  for (const std::string& path : plan.readable) {
    rules.allow(path, read_file | read_folder | execute);
  }
  rules.allow(plan.command_line.front(), read_file | execute);
  rules.allow("/dev/null", read_file | write_file);
  rules.allow("/dev/zero", read_file);  // A writable mapping would be uncounted memory.
  rules.allow("/dev/random", read_file);
  rules.allow("/dev/urandom", read_file);
  // The job may create only plain files and folders: a link or a named pipe could trap whoever
  // reads the folder next. It may not run them, since /proc hides a process whose program is
  // unreadable. A template gets the parent folder, because each job's folder replaces its own.
  const std::filesystem::path scratch = plan.scratch;
  rules.allow(plan.settings.is_template ? scratch.parent_path() : scratch,
              read_file | read_folder | write_file | truncate_file | make_file | make_folder |
                  remove_file | remove_folder | move_between_folders);
  return rules.take();
}

void apply_landlock(const Plan& plan) {
  checked(::syscall(SYS_landlock_restrict_self, make_ruleset(plan).get(), 0), "enforce Landlock");
}

}  // namespace grader::sandbox
