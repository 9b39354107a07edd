#include "grader/tools/selfcheck/check_target.hpp"

#include <algorithm>

#include "grader/cache/cache.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/disclosure.hpp"
#include "grader/loading/load.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/syntax/python/mentions.hpp"
#include "grader/tools/selfcheck/draft.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::selfcheck {
namespace {

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

bool is_assignment(const fs::path& path) {
  return is_there(path.filename() == "assignment.json" ? path : path / "assignment.json");
}

/// The nearest folder, from `path` upwards, that `suits`, as a path relative to the current folder.
std::optional<fs::path> nearest(const fs::path& path, const auto& suits) {
  for (fs::path at = fs::weakly_canonical(fs::absolute(path));; at = at.parent_path()) {
    if (suits(at)) {
      return at.lexically_proximate(fs::current_path());
    }
    if (!at.has_relative_path()) {
      return std::nullopt;
    }
  }
}

std::vector<std::string> file_names(const Assignment& assignment) {
  std::vector<std::string> names;
  for (const Exercise& exercise : assignment.exercises) {
    std::ranges::copy(exercise.possible_files(), std::back_inserter(names));
  }
  return names;
}

bool holds_work(const fs::path& folder, const Assignment& assignment) {
  return std::ranges::any_of(file_names(assignment),
                             [&](const std::string& name) { return is_there(folder / name); });
}

/// The work to check if none is named. In a pack, that is the nearest folder with an exercise's
/// file, or else the pack itself.
fs::path default_work(const fs::path& folder, bool was_named) {
  const Assignment assignment = load_assignment(folder);
  if (holds_work(".", assignment) || (was_named && !is_pack(assignment))) {
    return ".";
  }
  const auto found = nearest(".", [&](const fs::path& at) {
    return is_within(at, assignment.folder) && holds_work(at, assignment);
  });
  return found.value_or(assignment.folder);
}

/// The entry of `folder` that `name` may be a misspelling of.
std::optional<fs::path> meant_in(const fs::path& folder, const fs::path& name) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, absent)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  const auto same_stem =
      std::ranges::find(names, name.stem(), [](const fs::path& each) { return each.stem(); });
  const auto meant = same_stem != names.end() ? *same_stem : closest(name.string(), names);
  return meant ? std::optional((folder / *meant).lexically_normal()) : std::nullopt;
}

/// Throws InputError with a suggestion if a file beside the missing `path`, or in `elsewhere`, has
/// a similar name.
void refuse_misspelling(fs::path path, const fs::path& elsewhere) {
  path = path.has_filename() ? path : path.parent_path();
  for (const fs::path& folder : {path.parent_path(), elsewhere}) {
    if (const auto meant = meant_in(folder, path.filename())) {
      throw InputError(say({"check.no_such_file_but", {{"path", path}, {"meant", *meant}}}));
    }
  }
}

[[noreturn]] void refuse_absent(const fs::path& work, const fs::path& assignment) {
  // Suggest files from the assignment only if it is a pack. A teacher's folder holds no work.
  refuse_misspelling(work, is_there(assignment / manifest_name) ? assignment : work.parent_path());
  throw InputError(say({"check.no_such_file", {{"path", work}}}));
}

/// The text of the code that runs for a part: the teacher's examples and the student's source.
std::string code_run_for(const Part& part, const Submission& submission,
                         const Assignment& assignment) {
  std::string code;
  for (const Case& each : assignment.cases) {
    for (const Step& step : each.steps) {
      if (step.part != part.name) {
        continue;
      }
      for (const std::size_t index : closure(each, {index_of(each, step)})) {
        const Step& run = each.steps[index];
        const Part* owner = assignment.find_part(run.part);
        code += run.source + "\n" + (owner == nullptr ? "" : owner->exercise) + "\n";
        for (const auto& callee : run.code ? run.code->callees : std::vector<steps::Callee>()) {
          code += callee.exercise + "\n";
        }
      }
    }
  }
  const Exercise& exercise = *assignment.find_exercise(part.exercise);
  for (const SubmittedFile& submitted_file : read_submitted(submission, exercise, assignment)) {
    if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
      for (const SourceFile& file : source->files) {
        code += file.text + "\n";
      }
    }
  }
  return code;
}

}  // namespace

CheckTarget find_check_target(const fs::path& first, const fs::path& second) {
  if (!second.empty()) {
    if (fs::is_regular_file(first) && !is_assignment(first)) {
      throw InputError(say({"check.one_path", {{"path", first}}}));
    }
    if (!is_there(first)) {
      refuse_misspelling(first, ".");
    }
    if (is_assignment(first) && !is_there(second)) {
      refuse_absent(second, first);
    }
    return {first, second};
  }
  if (!first.empty() && is_assignment(first)) {
    return {first, default_work(first, true)};
  }
  auto assignment = nearest(first.empty() ? "." : first, is_assignment);
  assignment = assignment ? assignment : nearest(".", is_assignment);
  if (!assignment) {
    if (!first.empty() && !is_there(first)) {
      refuse_misspelling(first, ".");
    }
    const char* key = first.empty()     ? "check.no_assignment"
                      : is_there(first) ? "check.not_an_assignment"
                                        : "check.no_such_assignment";
    throw InputError(say({key, {{"path", first}}}));
  }
  if (!first.empty() && !is_there(first)) {
    refuse_absent(first, *assignment);
  }
  return {*assignment, first.empty() ? default_work(*assignment, false) : first};
}

bool is_pack(const Assignment& assignment) {
  return is_there(assignment.folder / manifest_name);
}

const Part& part_named(const std::string& name, const Assignment& assignment) {
  if (const Part* part = assignment.find_part(name)) {
    return *part;
  }
  const auto names = disclosed_part_names(assignment, Audience::student);
  const auto meant = closest(name, names);
  throw InputError(
      say({meant ? "check.no_such_part_but" : "check.no_such_part",
           {{"part", name}, {"meant", meant.value_or("")}, {"parts", join(names, ", ")}}}));
}

Submission narrowed(Submission submission, const Part& part, const Assignment& assignment) {
  if (!submission.includes(part.exercise)) {
    throw InputError(
        say({"check.part_elsewhere", {{"part", part.name}, {"exercise", part.exercise}}}));
  }
  const std::string code = code_run_for(part, submission, assignment);
  if (std::ranges::none_of(assignment.exercises, [&](const Exercise& other) {
        return other.name != part.exercise && mentions(code, other.name);
      })) {
    submission.exercise = part.exercise;
  }
  return submission;
}

Watcher::Targets files_to_watch(const CheckTarget& place, const Assignment& assignment,
                                const fs::path& cache) {
  const fs::path work = fs::absolute(place.work);
  Watcher::Targets targets{.folders = {fs::is_directory(work) ? work : work.parent_path()},
                           .skipped = {cache.empty() ? Cache::default_folder() : cache},
                           .names = {"assignment.json", work.filename()}};
  if (!is_within(assignment.folder, targets.folders.front())) {
    targets.folders.push_back(assignment.folder);
  }
  std::ranges::transform(assignment.exercises, std::back_inserter(targets.names), &Exercise::name);
  for (const Case& each : assignment.cases) {
    targets.names.push_back(fs::path(each.file).filename());
  }
  for (const GivenFile& file : assignment.given_files) {
    targets.names.push_back(file.name.filename());
  }
  return targets;
}

}  // namespace grader::selfcheck
