#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "grader/sandbox/sandbox.hpp"
#include "grader/util/files.hpp"

namespace grader::sandbox {

using namespace std::chrono_literals;
using Reason = Ending::Reason;

inline bool operator==(const Ending& left, const Ending& right) {
  return left.reason == right.reason && left.code == right.code;
}

inline std::ostream& operator<<(std::ostream& out, const Ending& ending) {
  return out << "reason " << static_cast<int>(ending.reason) << ", code " << ending.code;
}

inline constexpr const char* compiler = "/usr/bin/g++";
inline constexpr Ending success{};

/// The probe's ending when an act fails with this errno.
constexpr Ending refused(int error) {
  return {Reason::exited, error};
}

constexpr Bytes megabytes(std::size_t count) {
  return {count << 20};
}

/// Runs the probe in a real sandbox, under limits too generous to matter. A test changes the public
/// members first, to switch a guard off or to bring a limit within reach.
class SandboxTest : public testing::Test {
 public:
  void SetUp() override {
    if (landlock_version() == 0) {
      options.landlock = false;
    }
  }

  /// Runs the probe in a fresh scratch folder. `acts` alternates act names and their arguments.
  Finished probe(const std::vector<std::string>& acts) {
    return Sandbox(options).run(fresh_command(acts), limits);
  }

  Process start_probe(const std::vector<std::string>& acts = {}) {
    return Sandbox(options).start(fresh_command(acts), limits);
  }

  /// Changes `command` to run the real compiler, which may read all of /usr.
  void use_compiler() {
    command.program = compiler;
    command.readable.emplace_back("/usr");
    command.may_fork = true;
    limits.memory = megabytes(2048);
  }

  Command fresh_command(const std::vector<std::string>& arguments) {
    command.arguments = arguments;
    command.scratch = folder / ("scratch-" + std::to_string(runs_++));
    fs::create_directory(command.scratch);
    return command;
  }

  TempDir folder;
  Sandbox::Options options;
  Command command{.program = fs::read_symlink("/proc/self/exe").replace_filename("sandbox_probe"),
                  .readable = runtime_paths()};
  Limits limits{.cpu = 20s,
                .wall = 20s,
                .memory = megabytes(512),
                .output = megabytes(16),
                .disk = megabytes(64)};

 private:
  int runs_ = 0;
};

/// Sends one act to a probe that is reading its channel, and returns the probe's next line.
inline std::optional<std::string> ask(Process& process, const std::string& act) {
  process.send(act);
  return process.receive();
}

}  // namespace grader::sandbox
