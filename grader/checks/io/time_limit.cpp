#include "grader/checks/io/time_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/assignment/fields.hpp"
#include "grader/checks/io/execution.hpp"
#include "grader/checks/io/io.hpp"
#include "grader/loading/load.hpp"
#include "grader/util/json_text.hpp"

namespace grader::programs {
namespace {

using Seconds = std::chrono::duration<double>;

/// A solution that takes longer than this on one trial is not used to set the limit.
constexpr auto max_time = std::chrono::seconds(60);

/// The CPU time of a solution's slowest trial. Nothing if it does not build, or if it hangs.
std::optional<Seconds> time_of(const fs::path& solution, const Exercise& exercise, Tools& tools) {
  const Assignment& assignment = tools.assignment();
  const Program program = build_solution(read_program(files_at(solution)), exercise, tools);
  if (program.failure) {
    return std::nullopt;
  }
  Seconds slowest{};
  for (const Step& step : assignment.all_steps()) {
    if (trial_of(step) && step.is_check &&
        assignment.find_part(step.part)->exercise == exercise.name) {
      const Execution run(program, *trial_of(step), max_time, tools);
      if (run.cpu() >= max_time) {
        return std::nullopt;
      }
      slowest = std::max<Seconds>(slowest, run.cpu());
    }
  }
  return slowest;
}

/// Writes the time limit into the exercise's own limits if it has any, or else the assignment's.
void write_limit(const fs::path& file, const std::string& exercise, double seconds) {
  auto json = parse_json<nlohmann::ordered_json>(read_file(file));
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

std::string settle(const JsonView& order, const fs::path& draft, Tools& tools) {
  const Exercise& exercise = *tools.assignment().find_exercise(order.at("exercise").text());
  std::string remarks;
  std::optional<Seconds> slowest;
  std::string slowest_name;
  for (const auto& name : order.texts_of("solutions")) {
    const auto time = time_of(draft / ".timing" / exercise.name / name, exercise, tools);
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
                         "{}: no solution in a language that the grader has could be timed; set "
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
                               const RunOptions& options) {
  const fs::path orders = draft / ".timing" / "orders.json";
  if (!fs::exists(orders)) {
    return "";
  }
  const Assignment assignment = load_assignment(folder, draft);
  Tools tools(assignment, options);
  io_checks().validate(assignment);
  for (const Exercise& exercise : assignment.exercises) {
    if (program_of(exercise)) {
      io_checks().require(exercise, tools);
    }
  }
  std::string remarks;
  for (const auto& order : JsonView::load(orders).items()) {
    remarks += settle(order, draft, tools);
  }
  fs::remove_all(orders.parent_path());
  return remarks;
}

}  // namespace grader::programs
