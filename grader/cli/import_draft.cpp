#include "grader/cli/import_draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/checks/suite/import/course.hpp"
#include "grader/checks/suite/source_edits.hpp"
#include "grader/judge/recording.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"
#include "grader/loading/load.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

constexpr Decimal leak_penalty{Decimal::scale / 4};

/// Applies `change` to the entry called `name` in a list of the draft's assignment.json.
void edit_entry(const ImportDraft& draft, const char* list, const std::string& name,
                const auto& change) {
  auto json = load_ordered_json(draft.path / "assignment.json");
  for (auto& entry : json.at(list)) {
    if (entry.at("name") == name) {
      change(entry);
    }
  }
  write_file(draft.path / "assignment.json", json_text(json));
}

bool reference_frees_memory(const Exercise& exercise, const Assignment& assignment) {
  return std::ranges::any_of(read_submitted(reference_of(assignment), exercise, assignment),
                             [](const SubmittedFile& file) {
                               const auto* source = std::get_if<submitted::Source>(&file.content);
                               return source != nullptr && source->language->is_compiled &&
                                      std::ranges::any_of(source->files, crashes::frees_memory);
                             });
}

/// A teacher who has tagged some of a part's tests has already said what a leak costs.
bool has_memory_tags(const Part& part, const Assignment& assignment) {
  return std::ranges::any_of(assignment.all_steps(), [&](const Step& step) {
    return step.is_check_of(part) && step.standalone && step.standalone->no_leaks;
  });
}

}  // namespace

ImportDraft begin_draft(const fs::path& folder, const fs::path& path) {
  ImportDraft draft{folder, path};
  if (const fs::path file = folder / "assignment.json"; fs::is_regular_file(file)) {
    const JsonView earlier = JsonView::load(file);
    for (const JsonView& exercise : earlier.items_of("exercises")) {
      draft.earlier_exercises.insert(exercise.text_or_empty("name"));
    }
    for (const JsonView& part : earlier.items_of("parts")) {
      draft.earlier_parts.insert(part.text_or_empty("name"));
    }
  }
  return draft;
}

void add_starter(const ImportDraft& draft, const fs::path& starter, const std::string& module) {
  const Assignment assignment = load_assignment(draft.folder, draft.path);
  const Exercise* exercise = assignment.exercises.size() == 1 ? &assignment.exercises.front()
                                                              : assignment.find_exercise(module);
  if (exercise == nullptr) {
    throw InputError("--starter", "there are several exercises, so name one with --module");
  }
  const bool holds_reference = assignment.reference && is_within(*assignment.reference, starter);
  if (holds_reference && is_within(starter, *assignment.reference)) {
    throw InputError(starter, "this is the reference, which students must not get");
  }
  auto files = suites::course_files_in(starter);
  std::erase_if(files, [&](const fs::path& file) {
    return holds_reference && is_within(file, *assignment.reference);
  });
  if (files.empty()) {
    throw InputError(starter, "--starter needs a folder with files in it");
  }
  const fs::path place = fs::path("starters") / exercise->name;
  for (const fs::path& file : files) {
    write_file(draft.path / place / file.lexically_relative(starter), read_file(file));
  }
  edit_entry(draft, "exercises", exercise->name, [&](auto& entry) { entry["starter"] = place; });
}

std::string list_project_files(const ImportDraft& draft) {
  const Assignment assignment = load_assignment(draft.folder, draft.path);
  const Exercise& exercise = assignment.exercises.front();
  if (assignment.exercises.size() > 1 || !exercise.is_whole_program || !assignment.reference ||
      draft.earlier_exercises.contains(exercise.name) ||
      std::ranges::any_of(exercise.languages(), [&](Language language) {
        return fs::exists(*assignment.reference / exercise.file_name(language));
      })) {
    return "";
  }
  std::vector<std::string> names;
  std::size_t programs = 0;
  for (const fs::path& file : suites::course_files_in(*assignment.reference)) {
    const std::string name = file.filename();
    if (suites::is_code(file) &&
        std::ranges::count(assignment.given, name, &SourceFile::name) == 0) {
      const bool has_main =
          std::ranges::any_of(outline(decode_text(read_file(file))), suites::is_main);
      programs += has_main ? 1 : 0;
      names.insert(has_main ? names.begin() : names.end(), name);
    }
  }
  if (programs != 1) {
    return "";
  }
  edit_entry(draft, "exercises", exercise.name, [&](auto& entry) { entry["files"] = names; });
  return "Students hand in " + join(names, ", ") + ".\n";
}

std::string add_leak_rules(const ImportDraft& draft, const Judge::Options& options) {
  Assignment assignment = load_assignment(draft.folder, draft.path);
  if (!assignment.reference || !fs::is_directory(*assignment.reference)) {
    return "";
  }
  Judge::PartNames tried;
  for (Part& part : assignment.parts) {
    if (!draft.earlier_parts.contains(part.name) && !part.manual &&
        crashes::leak_rule_of(part) == nullptr && !has_memory_tags(part, assignment) &&
        reference_frees_memory(assignment.exercise_of(part), assignment)) {
      part.rules.push_back({.kind = Rule::Kind::no_leaks, .penalty = leak_penalty});
      tried.insert(part.name);
    }
  }
  if (tried.empty()) {
    return "";
  }
  std::set<std::string> unclean;
  for (const auto& version :
       Judge(assignment, options).judge_each(reference_of(assignment), tried)) {
    for (const PartOutcomes& part : version.parts) {
      if (std::ranges::count(part.findings, &part.part->rules.back(), &Finding::rule) > 0) {
        unclean.insert(part.part->name);
      }
    }
  }
  std::vector<std::string> clean;
  std::ranges::set_difference(tried, unclean, std::back_inserter(clean));
  for (const std::string& name : clean) {
    edit_entry(draft, "parts", name, [](auto& part) {
      part["rules"].push_back(
          {{"rule", name_of(Rule::Kind::no_leaks)},
           {"penalty", static_cast<double>(leak_penalty.millionths) / Decimal::scale}});
    });
  }
  std::string text;
  if (!clean.empty()) {
    text += fmt::format("A leak or a memory error costs a quarter of the points of {}.\n",
                        join(clean, ", "));
  }
  if (!unclean.empty()) {
    text += fmt::format(
        "Leaks cost nothing in {}, since the reference could not be shown to be clean there.\n",
        join({unclean.begin(), unclean.end()}, ", "));
  }
  return text;
}

}  // namespace grader::cli
