#include "grader/tools/selfcheck/starter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/intake/starter.hpp"
#include "grader/lang/support.hpp"
#include "grader/starters/templates.hpp"

namespace grader::selfcheck {
namespace {

/// False if some part has checks but none in this language, so the teacher would have to mark it.
bool can_check(Language language, const Exercise& exercise, const Assignment& assignment) {
  return std::ranges::all_of(assignment.parts, [&](const Part& part) {
    bool has_checks = false;
    bool has_one_here = false;
    for (const Step& step : assignment.checks_of(part)) {
      if (part.exercise == exercise.name) {
        has_checks = true;
        has_one_here |= step.checks(part, language);
      }
    }
    return has_one_here || !has_checks;
  });
}

std::string program_starter(const Exercise& exercise, Language language) {
  // The files that the teacher adds to the student's may have their own main.
  const auto included = exercise.included.find(language);
  const bool has_driver = included != exercise.included.end() &&
                          std::ranges::any_of(included->second, [&](const GivenFile& file) {
                            const auto& entries = language->entry_points;
                            return entries.empty()
                                       ? language_of_source(file.name).has_value()
                                       : std::ranges::count(entries, file.name.string()) > 0;
                          });
  const bool is_in_main = !has_driver && language->entry_points.empty();
  const std::string todo = say({has_driver ? "starter.todo_functions" : "starter.todo_program"});
  const std::string opening = (is_in_main ? "  " : "") + language->comment + " ";
  return starters::fill("lang/" + language->key + "/program",
                        {{"has_driver", has_driver},
                         {"todo", starters::as_comment(todo, opening)},
                         {"unwritten", say({"starter.unwritten", {{"name", exercise.name}}})}});
}

std::string starter_text(const Exercise& exercise, const Assignment& assignment,
                         Language language) {
  const std::string file = exercise.file_name(language);
  const std::string opening = language->comment + " ";
  const std::string code = exercise.is_whole_program
                               ? program_starter(exercise, language)
                               : language.support().starter(exercise, assignment);
  const std::string rest =
      starters::as_comment(say({"starter.heading", {{"file", file}}}), opening) + "\n" + code;
  return fmt::format("{}{} {}\n{}", opening, file, starter_seal(rest), rest);
}

/// The languages in which an exercise can be written and checked, the likeliest first.
std::vector<Language> languages_of(const Exercise& exercise, const Assignment& assignment) {
  auto languages = exercise.languages();
  if (!exercise.allowed_languages.empty()) {
    languages = exercise.allowed_languages;
  } else {
    std::erase_if(languages, [&](Language each) { return !can_check(each, exercise, assignment); });
  }
  std::stable_partition(languages.begin(), languages.end(), [&](Language language) {
    return assignment.reference && fs::exists(*assignment.reference / exercise.file_name(language));
  });
  return languages;
}

/// Adds the teacher's starter files, and an empty one for each file of a project that has none.
std::vector<fs::path> add_own_starters(const Exercise& exercise, const Secrets& secrets,
                                       PackDraft& draft) {
  const std::vector<std::string> wanted = exercise.possible_files();
  std::vector<fs::path> to_write;
  for (const auto& [name, path] : exercise.starter) {
    const bool is_wanted = std::ranges::count(wanted, name.filename().string()) > 0;
    if (const std::string secret = secrets.identify(path); !secret.empty()) {
      draft.warn(fmt::format("the starter {} is left out, since it is {}", name.string(), secret));
    } else if (is_wanted) {
      draft.write_starter(to_write.emplace_back(name), read_file(path));
    } else if (!draft.names().contains(name) && name != "assignment.json") {
      draft.write_starter(name, read_file(path));
    }
  }
  for (const std::string& name : exercise.files.empty() && to_write.empty()
                                     ? std::vector{exercise.file_name()}
                                     : exercise.files) {
    if (std::ranges::count(to_write, fs::path(name), &fs::path::filename) == 0) {
      const std::string rest = "// " + say({"suite.starter"}) + "\n";
      draft.write_starter(to_write.emplace_back(name),
                          fmt::format("// {} {}\n{}", name, starter_seal(rest), rest));
    }
  }
  std::erase_if(to_write, [&](const fs::path& name) { return secrets.needs_no_change(name); });
  return to_write;
}

}  // namespace

std::vector<fs::path> add_starters(const Assignment& assignment, std::optional<Language> preferred,
                                   const Secrets& secrets, PackDraft& draft) {
  std::vector<fs::path> at_top;
  for (const Exercise& exercise : assignment.exercises) {
    if (has_own_starters(exercise)) {
      std::ranges::copy(add_own_starters(exercise, secrets, draft), std::back_inserter(at_top));
      continue;
    }
    const auto languages = languages_of(exercise, assignment);
    const bool is_possible = preferred && std::ranges::count(languages, *preferred) > 0;
    const Language chosen = is_possible ? *preferred : languages.front();
    if (preferred && !is_possible) {
      draft.warn(fmt::format("{} cannot be checked, so the starter is {}",
                             exercise.file_name(*preferred), exercise.file_name(chosen)));
    }
    for (const Language language : languages) {
      const std::string text = starter_text(exercise, assignment, language);
      draft.write(starters_folder / exercise.file_name(language), text);
      if (language == chosen) {
        draft.write_starter(at_top.emplace_back(exercise.file_name(language)), text);
      }
    }
  }
  return at_top;
}

}  // namespace grader::selfcheck
