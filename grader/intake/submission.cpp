#include "grader/intake/submission.hpp"

#include <algorithm>

#include "grader/intake/file_names.hpp"
#include "grader/intake/inventory.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/project.hpp"
#include "grader/intake/starter.hpp"
#include "grader/intake/store.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

using intake::DirectoryEntry;
using intake::Inventory;

/// The folders to skip: a student's folder may contain the assignment, a teacher's the reference.
std::vector<fs::path> folders_of(const Assignment& assignment) {
  return {assignment.folder, assignment.reference.value_or(assignment.folder)};
}

Submission whole_work(const fs::path& path, const Assignment& assignment) {
  DirectoryEntry entry = intake::entry_at(path);
  const std::string name = std::exchange(entry.name, "");
  const auto inventory = std::make_shared<Inventory>(
      take_inventory({entry}, std::make_shared<intake::Store>(), folders_of(assignment)));
  const intake::File* hazard = inventory->hazard();
  if (hazard != nullptr && hazard->origin == entry.origin) {
    throw InputError(path, hazard->obstacle);
  }
  return {.id = entry.is_folder ? name : intake::archive_stem(name).value_or(name),
          .inventory = inventory,
          .is_self_check = true};
}

const Exercise& exercise_of(const fs::path& file, const Assignment& assignment) {
  const Exercise* exercise = assignment.exercises.size() == 1
                                 ? &assignment.exercises.front()
                                 : intake::exercise_named(file.filename(), assignment);
  if (exercise == nullptr) {
    exercise = intake::project_with(file.filename(), assignment);
  }
  if (exercise == nullptr) {
    exercise = assignment.find_exercise(file.stem());
  }
  if (exercise == nullptr) {
    const Language language = intake::language_of(file.filename()).value_or(Language());
    std::vector<std::string> names;
    for (const auto& each : assignment.exercises) {
      const bool takes_it = std::ranges::count(each.languages(), language) > 0;
      names.push_back(each.file_name(takes_it ? language : Language()));
    }
    const auto meant = closest(file.filename().string(), names);
    throw InputError(file, "not one of this assignment's files: " + join(names, ", ") +
                               (meant ? "; rename it, perhaps to " + *meant : ""));
  }
  return *exercise;
}

/// Lists the rest of the file's folder too, so that the files it includes or imports are found.
Submission single_file(const fs::path& path, const Assignment& assignment) {
  const Exercise& exercise = exercise_of(path, assignment);
  DirectoryEntry folder = intake::entry_at(path.has_parent_path() ? path.parent_path() : ".");
  folder.name.clear();
  Inventory inventory = intake::take_inventory({folder}, nullptr, folders_of(assignment));
  DirectoryEntry file = intake::entry_at(path);
  file.name = intake::composed(file.name);
  std::erase_if(inventory.files,
                [&](const intake::File& each) { return each.is_hazard || each.name == file.name; });
  inventory.files.insert(inventory.files.begin(), file);
  return {.id = path.stem(),
          .exercise = exercise.name,
          .inventory = std::make_shared<Inventory>(std::move(inventory)),
          .choices = {{exercise.name, file.name}},
          .is_self_check = true};
}

}  // namespace

Substance substance_of(const SubmittedFile& submitted_file) {
  if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
    // The grader's starter for one file may include headers that the student has copies of.
    const auto is_starter = [](const SourceFile& file) { return is_untouched_starter(file.text); };
    const bool is_untouched =
        is_starter(source->files.front()) &&
        (!source->is_project || std::ranges::all_of(source->files, is_starter));
    return is_untouched ? Substance::starter : Substance::work;
  }
  const SubmittedContent& content = submitted_file.content;
  return std::holds_alternative<submitted::Absent>(content)      ? Substance::none
         : std::holds_alternative<submitted::Empty>(content)     ? Substance::empty
         : std::holds_alternative<submitted::Undecided>(content) ? Substance::doubt
                                                                 : Substance::work;
}

Submission submission_at(const fs::path& path, const Assignment& assignment) {
  if (!fs::exists(path)) {
    throw InputError(path, "no such file or folder");
  }
  return fs::is_directory(path) || intake::archive_stem(path.filename())
             ? whole_work(path, assignment)
             : single_file(path, assignment);
}

}  // namespace grader
