#include "grader/judge/programs/time_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/judge/programs/execution.hpp"
#include "grader/judge/programs/program_judge.hpp"
#include "grader/judge/python/interpreter.hpp"
#include "grader/loading/load.hpp"
#include "grader/toolchain/toolchain.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

using Seconds = std::chrono::duration<double>;

/// A solution that takes longer on one trial says nothing about the limit.
constexpr auto timeouts = std::chrono::seconds(60);

/// The tools, with no Judge around them.
class Bench {
 public:
  Bench(const Assignment& assignment, const Judge::Options& options)
      : assignment_(assignment), options_(options), sandbox_({.landlock = options.landlock}) {}

  const ProgramTools& tools() const { return tools_; }

  /// The CPU time of its slowest trial. Nothing if it does not build, or if it hangs.
  std::optional<Seconds> time(const fs::path& solution, const Exercise& exercise) const {
    const Runnable program =
        build_solution(read_program(files_at(solution)), exercise, assignment_, tools_);
    if (program.failure) {
      return std::nullopt;
    }
    Seconds slowest{};
    for (const Case& each : assignment_.cases) {
      for (const Step& step : each.steps) {
        if (step.trial && step.is_check &&
            assignment_.find_part(step.part)->exercise == exercise.name) {
          const Execution run(program, *step.trial, exercise, assignment_, timeouts, tools_);
          if (run.cpu() >= timeouts) {
            return std::nullopt;
          }
          slowest = std::max<Seconds>(slowest, run.cpu());
        }
      }
    }
    return slowest;
  }

 private:
  const Toolchain& toolchain() {
    if (!toolchain_) {
      toolchain_.emplace(sandbox_,
                         options_.cache.empty() ? Cache::default_folder() : options_.cache,
                         scratch_.path());
    }
    return *toolchain_;
  }

  const python::Interpreter& interpreter() {
    if (!interpreter_) {
      interpreter_.emplace(options_.python, std::vector<std::string>{});
    }
    return *interpreter_;
  }

  const Assignment& assignment_;
  const Judge::Options& options_;
  sandbox::Sandbox sandbox_;
  TempDir scratch_;
  Gate gate_;
  std::optional<Toolchain> toolchain_;
  std::optional<python::Interpreter> interpreter_;
  ProgramTools tools_{sandbox_, scratch_.path(), gate_, std::bind_front(&Bench::toolchain, this),
                      std::bind_front(&Bench::interpreter, this)};
};

/// The exercise's own limits if it has them, and otherwise the assignment's.
void write_limit(const fs::path& file, const std::string& exercise, double seconds) {
  auto json = nlohmann::ordered_json::parse(read_file(file));
  auto& entry = *std::ranges::find_if(
      json.at("exercises"), [&](const auto& each) { return each.at("name") == exercise; });
  auto& limits =
      entry.at("program").contains("limits") ? entry["program"]["limits"] : json["limits"];
  if (seconds == std::floor(seconds)) {
    limits["cpu_seconds"] = std::lround(seconds);
  } else {
    limits["cpu_seconds"] = std::round(seconds * 1e6) / 1e6;
  }
  write_file(file, json_text(json));
}

std::string settle(const JsonView& order, const fs::path& draft, const Assignment& assignment,
                   const Bench& bench) {
  const Exercise& exercise = *assignment.find_exercise(order.at("exercise").text());
  std::string remarks;
  std::optional<Seconds> slowest;
  std::string slowest_name;
  for (const auto& name : order.texts_of("solutions")) {
    const auto time = bench.time(draft / ".timing" / exercise.name / name, exercise);
    if (!time) {
      remarks += fmt::format("{}: {} does not build or does not end, and was not timed.\n",
                             exercise.name, name);
    } else if (time > slowest) {
      slowest = time;
      slowest_name = name;
    }
  }
  if (!slowest) {
    return remarks + fmt::format(
                         "{}: no solution in C, C++ or Python 3 could be timed; set "
                         "\"cpu_seconds\" in assignment.json.\n",
                         exercise.name);
  }
  const double multiplier = order.at("multiplier").number(0, 1e6);
  const double resolution = order.at("resolution").number(0, 1e6);
  const double limit =
      std::clamp(std::ceil(slowest->count() * multiplier / resolution) * resolution, 0.05, 600.0);
  write_limit(draft / "assignment.json", exercise.name, limit);
  return remarks + fmt::format(
                       "{}: the time limit is {:g} s: {:g} times the {:.2f} s of {}, "
                       "rounded up.\n",
                       exercise.name, limit, multiplier, slowest->count(), slowest_name);
}

}  // namespace

std::string settle_time_limits(const fs::path& folder, const fs::path& draft,
                               const Judge::Options& options) {
  const fs::path orders = draft / ".timing" / "orders.json";
  if (!fs::exists(orders)) {
    return "";
  }
  const Assignment assignment = load_assignment(folder, draft);
  Bench bench(assignment, options);
  const ProgramJudge judge(assignment, bench.tools());
  for (const Exercise& exercise : assignment.exercises) {
    judge.require_validator(exercise);
  }
  std::string remarks;
  for (const auto& order : JsonView::load(orders).items()) {
    remarks += settle(order, draft, assignment, bench);
  }
  fs::remove_all(orders.parent_path());
  return remarks;
}

}  // namespace grader::programs
