#include <fmt/format.h>
#include <unistd.h>

#include <functional>

#include "grader/assignment/load.hpp"
#include "grader/cli/command.hpp"
#include "grader/judge/python/harness.hpp"
#include "grader/report/style.hpp"
#include "grader/toolchain/cache.hpp"
#include "grader/toolchain/compiler.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

enum class Need { to_grade, optional };

/// Prints what `probe` finds, or what it throws. False if grading cannot do without it.
bool examine(const std::string& subject, Need need, const std::function<std::string()>& probe) {
  const Style style = Style::of(STDOUT_FILENO);
  try {
    const std::string found = probe();
    fmt::print("{} {}{}\n", style.good("✓"), padded(subject, 11), printable(found));
    return true;
  } catch (const std::exception& lack) {
    fmt::print("{} {}{}\n", need == Need::to_grade ? style.bad("✗") : style.notice("!"),
               padded(subject, 11), printable(lack.what()));
    return need == Need::optional;
  }
}

std::string landlock() {
  const int version = sandbox::landlock_version();
  if (version == 0) {
    throw Fault("absent: check goes on with a warning, and grade needs --no-landlock");
  }
  return fmt::format("version {}", version);
}

std::string compiler() {
  const sandbox::Sandbox sandbox({.landlock = sandbox::landlock_version() > 0});
  const Compiler found(sandbox);
  found.require_working(TempDir().path());
  return found.version() + ", working in the sandbox";
}

std::string python_in_sandbox(const python::Interpreter& interpreter) {
  const sandbox::Sandbox sandbox({.landlock = sandbox::landlock_version() > 0});
  const TempDir scratch;
  const python::Harness harness(interpreter, {sandbox, scratch.path()});
  return fmt::format("{} ({}), working in the sandbox", interpreter.executable().string(),
                     interpreter.version());
}

class Doctor : public Command {
 public:
  Description describe() override {
    return {"doctor",
            "Say what this machine has and lacks",
            "grader doctor",
            {{"ASSIGNMENT", &assignment_, "", "An assignment whose Python libraries to look for"},
             {"--cache", &cache_, "DIR", "The cache to look at"},
             {"--python", &python_, "PATH", "The interpreter or virtual environment to look at"}}};
  }

  Exit run() override {
    bool ready = examine("compiler", Need::to_grade, compiler);
    ready &= examine("Landlock", Need::to_grade, landlock);
    ready &= examine("cache", Need::to_grade, [&] {
      return Cache(cache_.empty() ? Cache::default_folder() : fs::path(cache_)).folder().string();
    });
    examine("CPUs", Need::optional, [] { return std::to_string(usable_cpus()); });
    const std::vector<std::string> libraries =
        assignment_.empty() ? std::vector<std::string>() : load_assignment(assignment_).libraries();
    std::optional<python::Interpreter> interpreter;
    examine("Python", Need::optional,
            [&] { return python_in_sandbox(interpreter.emplace(python_, libraries)); });
    for (const auto& library : interpreter ? libraries : std::vector<std::string>()) {
      examine(library, Need::optional, [&] {
        interpreter->require({library});
        return "found";
      });
    }
    return ready ? Exit::done : Exit::fault;
  }

 private:
  std::string assignment_;
  std::string cache_;
  std::string python_;
};

}  // namespace

std::unique_ptr<Command> doctor_command() {
  return std::make_unique<Doctor>();
}

}  // namespace grader::cli
