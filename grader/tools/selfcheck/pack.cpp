#include "grader/tools/selfcheck/pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/assignment/check_format.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/disclosure.hpp"
#include "grader/loading/load.hpp"
#include "grader/tools/selfcheck/given.hpp"
#include "grader/tools/selfcheck/passable.hpp"
#include "grader/tools/selfcheck/passage.hpp"
#include "grader/tools/selfcheck/publish.hpp"
#include "grader/tools/selfcheck/readme.hpp"
#include "grader/tools/selfcheck/starter.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::selfcheck {
namespace {

void require_place_apart(const Assignment& assignment, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(folder, "not a folder");
  }
  if (is_within(assignment.folder, folder) || is_within(folder, assignment.folder / "given") ||
      (assignment.reference && is_within(*assignment.reference, folder))) {
    throw InputError(folder,
                     "a pack needs a folder of its own, apart from the assignment's files "
                     "and the reference");
  }
}

/// Returns the exercises whose validators stay out of the pack. A validator often solves the task.
std::set<std::string> withhold_validators(const Assignment& assignment, PackDraft& draft) {
  std::set<std::string> exercises;
  for (const Exercise& exercise : assignment.exercises) {
    if (exercise.has_secret_code) {
      exercises.insert(exercise.name);
      draft.warn(
          fmt::format("{}: its validator may give the solution away, so students get its "
                      "samples but cannot check them; --with-validators lets them",
                      exercise.name));
    }
  }
  return exercises;
}

void add_assignment_file(const Assignment& assignment, const PublicCases& cases,
                         const std::set<std::string>& unjudged, PackDraft& draft) {
  const Json original = load_ordered_json(assignment.folder / "assignment.json");
  Json json = only(original, {"format", "name", "partial_compile", "limits"});
  for (const Json& entry : original.at("exercises")) {
    Json exercise = only(entry, {"name", "files", "interface", "namespaces", "given", "libraries"});
    const std::string name = entry.at("name");
    if (const CheckFormat* format = assignment.find_exercise(name)->format) {
      const std::string& key = format->keys().of_exercise;
      exercise[key] = format->pack_exercise(
          entry.at(key),
          {assignment, !unjudged.contains(name), std::bind_front(&PackDraft::copy, &draft)});
    }
    json["exercises"].push_back(exercise);
  }
  for (const Json& entry : original.at("parts")) {
    Json& part = json["parts"].emplace_back(
        only(entry, {"name", "exercise", "points", "covers", "tolerance", "rules", "manual"}));
    if (const auto alias = alias_of_part(assignment.find_part(part.at("name"))->has_secret_name,
                                         json["parts"].size() - 1, Audience::student)) {
      part["name"] = say(*alias);
    }
  }
  json["cases"] = Json::array();
  for (const std::string& file : cases.files) {
    json["cases"].push_back({{"file", file}});
  }
  draft.write("assignment.json", json_text(json));
}

/// Adds the files that the teacher chose, and any statement that no examples were imported from.
std::set<fs::path> add_extras(const Assignment& assignment, std::vector<fs::path> files,
                              const Secrets& secrets, PackDraft& draft) {
  for (const char* name : {"statement.md", "statement.txt", "statement.rst", "statement.pdf"}) {
    const fs::path statement = assignment.folder / name;
    if (fs::is_regular_file(statement) && secrets.identify(statement).empty()) {
      files.push_back(statement);
    }
  }
  std::set<fs::path> added;
  for (const fs::path& file : files) {
    if (const std::string secret = secrets.identify(file); !secret.empty()) {
      throw InputError(file, fmt::format("this is {}, so it cannot be added to a pack", secret));
    }
    if (const std::string text = decode_text(read_file(file));
        has_hiding_comment(text) || Passage(text).has_markers()) {
      throw InputError(file, "it marks examples as hidden; import it, and pack leaves those out");
    }
    if (!is_within(file, assignment.folder / "given")) {
      draft.copy(file.filename(), file);
      added.insert(file.filename());
    }
  }
  return added;
}

/// Throws if `folder` holds the reference, which the teacher may have used to try an earlier pack.
void refuse_leftover_reference(const Assignment& assignment, const fs::path& folder,
                               const Secrets& secrets) {
  for (const Exercise& exercise : assignment.exercises) {
    for (const std::string& name : exercise.possible_files()) {
      const fs::path file = folder / name;
      if (fs::is_regular_file(file) && !secrets.identify(file).empty()) {
        throw InputError(file, "this is the reference, which a pack must not hold; remove it");
      }
    }
  }
}

std::size_t count_checks(const Assignment& assignment, const Part* part = nullptr) {
  std::ptrdiff_t count = 0;
  for (const Case& each : assignment.cases) {
    count += std::ranges::count_if(each.steps, [&](const Step& step) {
      return step.is_check && !step.is_skipped() && (part == nullptr || step.part == part->name);
    });
  }
  return static_cast<std::size_t>(count);
}

}  // namespace

Packed pack(const Assignment& assignment, const fs::path& folder, const PackOptions& options) {
  require_place_apart(assignment, folder);
  for (const fs::path& extra : options.extras) {
    if (!fs::is_regular_file(extra)) {
      throw InputError(extra, fs::exists(extra) ? "not a file" : "no such file");
    }
  }
  PackDraft draft;
  const auto unjudged =
      options.with_validators ? std::set<std::string>() : withhold_validators(assignment, draft);
  const PublicCases cases = add_public_cases(assignment, unjudged, draft);
  const Secrets secrets(assignment, cases);
  Packed packed{.texts = cases.texts,
                .suites = cases.suites,
                .given = add_given_files(assignment, cases, secrets, options.extras, draft)};
  std::ranges::copy(add_extras(assignment, options.extras, secrets, draft),
                    std::back_inserter(packed.texts));
  add_assignment_file(assignment, cases, unjudged, draft);

  const Assignment public_part = load_assignment(draft.folder());
  require_passable(assignment, public_part, cases, options.judging);
  packed.starters = add_starters(assignment, options.language, secrets, draft);
  packed.has_own_starters = std::ranges::any_of(assignment.exercises, has_own_starters);
  add_readme(public_part, packed, draft);
  refuse_leftover_reference(assignment, folder, secrets);
  publish(draft, folder);

  if (packed.texts.empty()) {
    draft.warn("the pack has no statement; add one with --with FILE");
  }
  for (const Part& part : public_part.parts) {
    if (!part.manual && !unjudged.contains(part.exercise) &&
        count_checks(public_part, &part) == 0) {
      draft.warn(fmt::format("part \"{}\" has no public check", part.name));
    }
  }
  packed.checks = count_checks(public_part);
  packed.checks_left_out = count_checks(assignment) - packed.checks;
  packed.warnings = draft.warnings();
  return packed;
}

}  // namespace grader::selfcheck
