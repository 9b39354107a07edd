#include "grader/checks/suite/import/stored_assignment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/loading/load.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

/// Absolute, without links, and without a last slash.
fs::path normal_folder(const fs::path& folder) {
  const fs::path path = fs::weakly_canonical(fs::absolute(folder / ""));
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

std::string as_exercise_name(std::string name) {
  std::ranges::replace_if(
      name, [](char each) { return !is_name_letter(each) && each != '-'; }, '_');
  return name.empty() || name.front() == '-' ? "project" + name : name;
}

StoredAssignment::StoredAssignment(ImportRequest& request)
    : folder(normal_folder(request.folder)), request_(request) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(request.folder, "not a folder");
  }
  const auto none = nlohmann::ordered_json::array();
  json = {{"format", 1},     {"name", folder.filename()},
          {"reference", ""}, {"exercises", none},
          {"parts", none},   {"cases", none}};
  model.folder = folder;
  if (fs::exists(folder / "assignment.json")) {
    model = load_assignment(request.folder);
    json = load_ordered_json(folder / "assignment.json");
  }
  if (!request.name.empty()) {
    json["name"] = request.name;
  }
  if (!request.reference.empty()) {
    json["reference"] = fs::relative(shared_reference(), folder);
  } else if (model.reference) {
    request.reference = *model.reference;
  } else {
    throw InputError("a C++ suite needs your solution: add --reference DIR");
  }
  if (!fs::is_directory(request.reference)) {
    throw InputError(request.reference, "no such folder for --reference");
  }
}

bool StoredAssignment::is_updated(const Exercise& exercise) const {
  if (!request_.module.empty() || model.exercises.size() == 1) {
    return exercise.format == &suite_format() &&
           (request_.module.empty() || request_.module == exercise.name);
  }
  const auto is_imported = [&](const Case& each) {
    const auto is_it = [&](const fs::path& file) { return file.filename() == each.source; };
    return std::ranges::any_of(request_.files, is_it) ||
           std::ranges::any_of(request_.hidden, is_it);
  };
  return std::ranges::any_of(model.cases, [&](const Case& each) {
    return is_imported(each) && std::ranges::any_of(each.steps, [&](const Step& step) {
             return step.is_check && model.find_part(step.part)->exercise == exercise.name;
           });
  });
}

std::set<std::string> StoredAssignment::files_of(bool updated_exercise) const {
  std::set<std::string> names;
  for (const Exercise& exercise : model.exercises) {
    if (is_updated(exercise) == updated_exercise) {
      std::ranges::copy(exercise.possible_files(), std::inserter(names, names.end()));
    }
  }
  return names;
}

/// An assignment has one reference folder, which must go on holding its other exercises.
fs::path StoredAssignment::shared_reference() const {
  fs::path wanted = normal_folder(request_.reference);
  const auto& earlier = model.reference;
  if (!earlier || files_of(false).empty() || is_within(*earlier, wanted)) {
    return wanted;
  }
  if (is_within(wanted, *earlier)) {
    return *earlier;
  }
  if (wanted.parent_path() == earlier->parent_path() && !is_within(folder, wanted.parent_path())) {
    return wanted.parent_path();
  }
  throw InputError(request_.reference,
                   fmt::format("the other exercises' solution is in {}; put this folder inside it",
                               earlier->string()));
}

CourseFiles StoredAssignment::hidden_code() const {
  CourseFiles code;
  for (const Case& each : model.cases) {
    const SuiteTest* test = each.steps.empty() ? nullptr : test_of(each.steps.front());
    if (test != nullptr && each.steps.front().hidden) {
      for (const SourceFile& file : code_of(*test->suite)) {
        code[each.file + file.name] = {.text = file.text};
      }
    }
  }
  return code;
}

std::string StoredAssignment::stem_for(const CourseSuite& suite) {
  const std::string usual = as_exercise_name(suite.path().stem());
  for (int number = is_one_of(usual, {"assignment", "audit"}) ? 2 : 1;; ++number) {
    std::string stem = number == 1 ? usual : fmt::format("{}-{}", usual, number);
    const fs::path file = folder / (stem + ".json");
    const fs::path owner =
        fs::exists(file) ? folder / JsonView::load(file).text_or_empty("source") : suite.path();
    // An owner that no longer exists was this file, before it was moved.
    const bool is_its_own = fs::exists(owner) ? fs::equivalent(owner, suite.path())
                                              : owner.filename() == suite.path().filename();
    if (is_its_own && stems_.insert(stem).second) {
      return stem;
    }
  }
}

}  // namespace grader::suites
