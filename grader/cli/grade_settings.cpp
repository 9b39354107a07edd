#include "grader/cli/grade_settings.hpp"

#include "grader/store/overrides.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader::cli {
namespace {

constexpr std::string_view forget = "none";

Points read_pass_mark(const std::string& text, const Assignment& assignment) {
  Fraction max;
  for (const Part& part : assignment.parts) {
    max = max + Fraction(part.points);
  }
  try {
    return read_points(text, max.nearest());
  } catch (const InputError& error) {
    throw InputError(std::string("--pass-mark: ") + error.what());
  }
}

}  // namespace

std::vector<Option> RememberedOptions::options() {
  return {
      {"--roster", &roster_, "FILE", "A CSV file of who should hand in, or none (remembered)"},
      {"--choose", &choices_, "STUDENT:EXERCISE=FILE", "Say which file to grade (remembered)"},
      {"--pass-mark", &pass_mark_, "POINTS", "The lowest mark that passes, or none (remembered)"},
      {"--hidden-in-pages", &hidden_in_pages_, "show|hide",
       "Whether students' pages show hidden checks (default: hide; remembered)"}};
}

GradeSettings RememberedOptions::over(GradeSettings settings, const Assignment& assignment) const {
  if (!roster_.empty()) {
    settings.roster = roster_ == forget ? "" : fs::absolute(roster_).string();
  } else if (!settings.roster.empty() && !fs::exists(settings.roster)) {
    throw InputError(settings.roster,
                     "the roster of these results is no longer here; give --roster FILE, or "
                     "--roster none");
  }
  for (const std::string& choice : choices_) {
    std::erase(settings.choices, choice);
    settings.choices.push_back(choice);
  }
  if (pass_mark_ == forget) {
    settings.pass_mark.reset();
  } else if (!pass_mark_.empty()) {
    settings.pass_mark = read_pass_mark(pass_mark_, assignment);
  }
  if (hidden_in_pages_ == "show" || hidden_in_pages_ == "hide") {
    settings.pages_show_hidden = hidden_in_pages_ == "show";
  } else if (!hidden_in_pages_.empty()) {
    throw InputError("--hidden-in-pages: say show or hide");
  }
  return settings;
}

}  // namespace grader::cli
