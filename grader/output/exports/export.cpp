#include "grader/output/exports/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::exports {

void add_notices(std::vector<Notice>& notices, const std::vector<Notice>& more) {
  std::ranges::copy_if(more, std::back_inserter(notices),
                       [](const Notice& each) { return !each.students.empty(); });
}

const std::vector<Format>& formats() {
  static const std::vector<Format> all = {
      {"moodle", moodle_worksheet, {"--sheet", "--changed-only", "--absent-as-zero", "--comments"}},
      {"moodle-feedback", moodle_feedback, {"--sheet", "--changed-only"}},
      {"canvas", canvas_gradebook, {"--sheet", "--changed-only", "--absent-as-zero", "--column"}},
      {"gradescope", gradescope_results, {"--student", "--absent-as-zero", "--visibility"}, true},
      {"junit", junit_report, {"--student"}, true},
      {"github", github_summary, {"--student"}, true},
  };
  return all;
}

std::vector<std::string> format_names(bool only_for_ci) {
  std::vector<std::string> names;
  for (const Format& format : formats()) {
    if (format.is_for_ci || !only_for_ci) {
      names.emplace_back(format.name);
    }
  }
  return names;
}

const Format& format_named(const std::string& name, bool only_for_ci) {
  const auto names = format_names(only_for_ci);
  if (std::ranges::count(names, name) == 0) {
    throw InputError(
        fmt::format("--to: unknown format \"{}\"; choose {}", name, join(names, ", ")));
  }
  return *std::ranges::find(formats(), name, &Format::name);
}

}  // namespace grader::exports
