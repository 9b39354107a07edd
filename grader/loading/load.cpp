#include "grader/loading/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/assignment/case_file.hpp"
#include "grader/assignment/empty_body.hpp"
#include "grader/assignment/fields.hpp"
#include "grader/assignment/late_policy.hpp"
#include "grader/assignment/readers.hpp"
#include "grader/assignment/showing.hpp"
#include "grader/loading/corrections.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

std::vector<SourceFile> read_given(const AssignmentFiles& files) {
  std::vector<SourceFile> given;
  for (const auto& root : {files.draft, files.folder}) {
    if (root.empty() || !fs::is_directory(root / "given")) {
      continue;
    }
    for (const auto& file : list_folder(root / "given")) {
      const std::string name = file.filename();
      if (is_header(file) && std::ranges::find(given, name, &SourceFile::name) == given.end()) {
        given.push_back({name, decode_text(read_file(file))});
      }
    }
  }
  return given;
}

std::vector<GivenFile> list_given_files(const AssignmentFiles& files) {
  std::set<fs::path> names;
  for (const auto& root : {files.draft, files.folder}) {
    if (root.empty() || !fs::is_directory(root / "given")) {
      continue;
    }
    for (const auto& entry : fs::recursive_directory_iterator(root / "given")) {
      if (entry.is_regular_file() && !is_header(entry) && entry.path().extension() != ".pyc") {
        names.insert(entry.path().lexically_relative(root / "given"));
      }
    }
  }
  std::vector<GivenFile> found;
  found.reserve(names.size());
  for (const auto& name : names) {
    found.push_back({name, fs::absolute(files.locate("given" / name))});
  }
  return found;
}

void add_cases(const JsonView& field, const AssignmentFiles& files, Assignment& assignment) {
  field.allow_keys({"file", "hidden"});
  const JsonView file = field.at("file");
  const std::string name = file.text();
  if (!fs::is_regular_file(files.locate(name))) {
    file.fail(fmt::format("the case file {} does not exist", (files.folder / name).string()));
  }
  if (std::ranges::find(assignment.cases, name, &Case::file) != assignment.cases.end()) {
    file.fail(fmt::format("the case file {} is listed twice", name));
  }
  const bool hidden = field.flag("hidden");
  for (auto& added : read_case_file(name, files, assignment)) {
    for (auto& step : added.steps) {
      step.hidden = step.hidden || hidden;
    }
    assignment.cases.push_back(std::move(added));
  }
}

/// Whether all the part's checks are hidden, and its name is taken from their code.
bool has_secret_name(const Part& part, const Assignment& assignment) {
  const std::string name = part.name.substr(part.name.rfind('.') + 1);
  bool is_from_code = false;
  for (const Step& check : assignment.checks_of(part)) {
    if (check.is_example() || !check.hidden) {
      return false;
    }
    is_from_code |= std::ranges::count(check.standalone->scopes, name) > 0;
  }
  return is_from_code;
}

}  // namespace

Assignment load_assignment(const fs::path& path, const fs::path& draft) {
  const bool names_file = path.filename() == "assignment.json";
  const AssignmentFiles files{names_file ? path.parent_path() : path, draft};
  if (!fs::exists(files.locate("assignment.json"))) {
    throw InputError(path, fs::exists(path) ? "not an assignment: it has no assignment.json"
                                            : "no such assignment");
  }
  const JsonView root = files.load("assignment.json");
  if (root.find("format")) {
    require_known_format(root);  // Checked first, since a newer format explains unknown keys.
  }
  root.allow_keys({"$schema", "format", "name", "reference", "exercises", "parts", "cases",
                   "partial_compile", "limits", "repair_penalty", "late"});
  require_known_format(root);
  read_late_policy(root);  // Every command reports a mistake in it, though only `grade` uses it.

  Assignment assignment{.folder = files.folder.empty() ? "." : files.folder,
                        .name = root.at("name").text(),
                        .given = read_given(files),
                        .given_files = list_given_files(files),
                        .partial_compile = root.flag("partial_compile", true)};
  if (const auto reference = root.find("reference")) {
    assignment.reference = fs::weakly_canonical(
        fs::weakly_canonical(fs::absolute(assignment.folder)) / reference->text());
  }
  if (const auto limits = root.find("limits")) {
    assignment.limits = read_limits(*limits, {});
  }
  if (const auto penalty = root.find("repair_penalty")) {
    assignment.repair_penalty = read_decimal(*penalty, 0, 1);
  }
  for (const auto& field : root.at("exercises").items()) {
    assignment.exercises.push_back(read_exercise(field, files, assignment));
  }
  for (const auto& field : root.at("parts").items()) {
    assignment.parts.push_back(read_part(field, assignment));
  }
  if (assignment.parts.empty()) {
    root.at("parts").fail("the assignment has no parts");
  }
  for (const auto& field : root.at("cases").items()) {
    add_cases(field, files, assignment);
  }
  migrate_cases(assignment);
  for (Part& part : assignment.parts) {
    part.has_dropped_inputs = drop_disallowed_inputs(part, assignment);
  }
  expect_zero_for_residues(assignment);
  mark_checks_passed_by_empty_bodies(assignment);
  for (Part& part : assignment.parts) {
    cap_generated_weight(part, assignment.cases);
    part.has_secret_name = has_secret_name(part, assignment);
    part.prints = expects_printing(part, assignment);
  }
  return assignment;
}

}  // namespace grader
