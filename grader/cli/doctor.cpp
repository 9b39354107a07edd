#include <fmt/format.h>
#include <unistd.h>

#include <functional>

#include "grader/cli/command.hpp"
#include "grader/judge/python/interpreter.hpp"
#include "grader/loading/load.hpp"
#include "grader/report/style.hpp"
#include "grader/selftest/self_test.hpp"
#include "grader/toolchain/cache.hpp"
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

/// Runs the self-test again, whatever the cache remembers.
std::string self_tested(const std::set<Judge::Route>& routes, Judge& judge,
                        const Judge::Options& options) {
  selftest::run(routes, judge, options);
  const Judge::Tool tool = judge.tool_for(routes.begin()->language);
  return fmt::format("{} ({}), working in the sandbox", tool.program.string(), tool.version);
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
    const TempDir nothing;
    const Assignment assignment =
        assignment_.empty() ? Assignment{.folder = nothing.path()} : load_assignment(assignment_);
    Judge::Options options{
        .cache = cache_, .python = python_, .landlock = sandbox::landlock_version() > 0};
    bool ready = examine("cache", Need::to_grade, [&] {
      return Cache(cache_.empty() ? Cache::default_folder() : fs::path(cache_)).folder().string();
    });
    if (!ready) {
      options.cache = nothing / "cache";
    }
    Judge judge(assignment, options);
    ready &= examine("compiler", Need::to_grade, [&] {
      return self_tested({{Language::cpp, false}, {Language::cpp, true}, {Language::c, true}},
                         judge, options);
    });
    ready &= examine("Landlock", Need::to_grade, landlock);
    examine("CPUs", Need::optional, [] { return std::to_string(usable_cpus()); });

    // A machine may do without Python, but not with one that would give wrong marks.
    const std::vector<std::string> libraries = assignment.libraries();
    std::optional<python::Interpreter> interpreter;
    try {
      interpreter.emplace(python_, libraries);
    } catch (const Fault&) {  // It is told below.
    }
    ready &= examine("Python", interpreter ? Need::to_grade : Need::optional, [&] {
      return self_tested({{Language::python, false}, {Language::python, true}}, judge, options);
    });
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
