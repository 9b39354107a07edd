#include <fmt/format.h>
#include <unistd.h>

#include <functional>

#include "grader/cache/cache.hpp"
#include "grader/cli/command.hpp"
#include "grader/feedback/style.hpp"
#include "grader/lang/support.hpp"
#include "grader/loading/load.hpp"
#include "grader/selftest/known_solutions.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

enum class Need { to_grade, optional };

/// Prints the result or the error of `probe`. Returns false if it failed and grading needs it.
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

/// Runs the self-test, even if a pass is cached, in each language that uses the tool of `first`.
std::string self_tested(Language first, Judge& judge) {
  std::set<Judge::Route> routes;
  for (const Language language : all_languages()) {
    if (language->tool == first->tool) {
      routes.insert({{language, true}, {language, !language->answers_calls}});
    }
  }
  selftest::run(routes, judge);
  const InstalledTool tool = first.support().tool(judge.tools());
  return fmt::format("{} ({}), working in the sandbox", tool.program.string(), tool.version);
}

bool has_tool(Language language, Tools& tools) {
  try {
    language.support().tool(tools);
    return true;
  } catch (const Fault&) {
    return false;
  } catch (const InputError&) {
    return true;  // The tool exists but cannot be used. The self-test says why.
  }
}

/// Returns false if the language's tool fails the self-test, since it could give wrong marks. A
/// missing tool is acceptable, except the first language's.
bool examine_tool(Language language, Judge& judge) {
  const bool is_there = has_tool(language, judge.tools());
  const bool is_ready =
      examine(language->tool, is_there || language == Language() ? Need::to_grade : Need::optional,
              [&] { return self_tested(language, judge); });
  if (is_there && is_ready && language->imports_modules) {
    for (const std::string& library : judge.tools().assignment().libraries()) {
      examine(library, Need::optional, [&] {
        language.support().require({.libraries = {library}}, judge.tools());
        return "found";
      });
    }
  }
  return is_ready;
}

class Doctor : public Subcommand {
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
    std::set<std::string> seen;
    for (const Language language : all_languages()) {
      if (seen.insert(language->tool).second) {
        ready &= examine_tool(language, judge);
      }
    }
    ready &= examine("Landlock", Need::to_grade, landlock);
    examine("CPUs", Need::optional, [] { return std::to_string(usable_cpus()); });

    return ready ? Exit::done : Exit::fault;
  }

 private:
  std::string assignment_;
  std::string cache_;
  std::string python_;
};

}  // namespace

std::unique_ptr<Subcommand> doctor_command() {
  return std::make_unique<Doctor>();
}

}  // namespace grader::cli
