#include "grader/exports/export.hpp"

#include <fmt/core.h>

#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::exports {

const std::vector<Format>& formats() {
  static const std::vector<Format> all = {
      {"moodle", moodle_worksheet, {"--sheet", "--changed-only", "--absent-as-zero", "--comments"}},
      {"moodle-feedback", moodle_feedback, {"--sheet", "--changed-only"}},
      {"canvas", canvas_gradebook, {"--sheet", "--changed-only", "--absent-as-zero", "--column"}},
  };
  return all;
}

const Format& format_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Format& format : formats()) {
    if (format.name == name) {
      return format;
    }
    names.emplace_back(format.name);
  }
  throw InputError(fmt::format("--to: unknown format \"{}\"; choose {}", name, join(names, ", ")));
}

}  // namespace grader::exports
