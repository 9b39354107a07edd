#include "grader/cli/import_draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/intake/course_files.hpp"
#include "grader/judge/recording.hpp"
#include "grader/lang/support.hpp"
#include "grader/loading/load.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

constexpr Decimal leak_penalty{Decimal::scale / 4};

bool reference_frees_memory(const Exercise& exercise, const Assignment& assignment) {
  return std::ranges::any_of(read_submitted(reference_of(assignment), exercise, assignment),
                             [](const SubmittedFile& file) {
                               const auto* source = std::get_if<submitted::Source>(&file.content);
                               return source != nullptr &&
                                      source->language.support().frees_memory(source->files);
                             });
}

/// A teacher who has tagged some of a part's tests has already said what a leak costs.
bool has_memory_tags(const Part& part, const Assignment& assignment) {
  return std::ranges::any_of(assignment.all_steps(), [&](const Step& step) {
    return step.is_check_of(part) && step.standalone && step.standalone->no_leaks;
  });
}

}  // namespace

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
  auto files = intake::course_files_in(starter);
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
  draft.edit_entry("exercises", exercise->name, [&](auto& entry) { entry["starter"] = place; });
}

std::string add_leak_rules(const ImportDraft& draft, const Judge::Options& options) {
  Assignment assignment = load_assignment(draft.folder, draft.path);
  if (!assignment.reference || !fs::is_directory(*assignment.reference)) {
    return "";
  }
  Judge::PartNames tried;
  for (Part& part : assignment.parts) {
    if (!draft.earlier_parts.contains(part.name) && !part.manual && part.leak_rule() == nullptr &&
        !has_memory_tags(part, assignment) &&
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
    draft.edit_entry("parts", name, [](auto& part) {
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
