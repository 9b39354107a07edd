#include "grader/store/versions.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_view.hpp"

namespace grader {
namespace {

using Json = nlohmann::json;

std::string text_without(Json json, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    json.erase(key);
  }
  return json.dump();
}

/// A hash of everything in the assignment that affects every part.
std::string shared_version(const Assignment& assignment, const Json& root) {
  std::vector<std::string> pieces = {text_without(
      root, {"$schema", "name", "reference", "parts", "cases", "repair_penalty", "late"})};
  for (const SourceFile& header : assignment.given) {
    pieces.insert(pieces.end(), {header.name, header.text});
  }
  for (const GivenFile& given : assignment.given_files) {
    pieces.insert(pieces.end(), {given.name, sha256_of_files({given.path})});
  }
  // What the parts cover matters: a function gets a stand-in only if another part covers it.
  std::set<std::string> covered;
  for (const Part& part : assignment.parts) {
    for (const auto& subject : part.covers) {
      covered.insert(part.exercise + "." + subject);
    }
  }
  pieces.insert(pieces.end(), covered.begin(), covered.end());
  return sha256_of_all(pieces);
}

/// A hash of each case file, by file name.
std::map<std::string, std::string> case_versions(const Assignment& assignment, const Json& root) {
  std::map<std::string, std::string> versions;
  for (const Json& listed : root.at("cases")) {
    const std::string file = listed.at("file");
    versions[file] = sha256_of_all(
        {listed.dump(), text_without(JsonView::load(assignment.folder / file).raw(), {"$schema"})});
  }
  return versions;
}

/// A hash of the other files in the assignment's folder that a part's checks read.
std::string data_version(const Part& part, const Assignment& assignment) {
  const auto& shared = assignment.find_exercise(part.exercise)->data_files;
  std::set<fs::path> files(shared.begin(), shared.end());
  for (const Step& step : assignment.all_steps()) {
    if (step.standalone && step.part == part.name) {
      files.insert(step.standalone->data_files.begin(), step.standalone->data_files.end());
    }
  }
  std::vector<std::string> pieces = {""};
  for (const fs::path& file : files) {
    pieces.insert(pieces.end(), {file.lexically_relative(fs::absolute(assignment.folder)),
                                 sha256_of_files({file})});
  }
  return sha256_of_all(pieces);
}

std::string grader_version() {
  std::vector<fs::path> files = {"/proc/self/exe"};
  for (const auto& entry : fs::recursive_directory_iterator(resource("."))) {
    if (entry.is_regular_file() && entry.path().extension() != ".pyc") {
      files.push_back(entry);
    }
  }
  std::sort(files.begin() + 1, files.end());
  return sha256_of_files(files);
}

}  // namespace

std::vector<LedgerPart> versioned_parts(const Assignment& assignment) {
  const Json root = JsonView::load(assignment.folder / "assignment.json").raw();
  const std::string shared = shared_version(assignment, root);
  const auto cases = case_versions(assignment, root);
  std::vector<LedgerPart> parts;
  for (const Part& part : assignment.parts) {
    std::vector pieces = {shared, text_without(root.at("parts").at(parts.size()), {"points"}),
                          data_version(part, assignment)};
    for (const Case& each : assignment.cases) {
      if (std::ranges::count(each.steps, part.name, &Step::part) > 0) {
        pieces.push_back(cases.at(each.file));
      }
    }
    parts.push_back({part.name, part.exercise, Fraction(part.points), part.manual,
                     sha256_of_all(pieces), part.has_secret_name});
  }
  return parts;
}

std::string tests_version(const std::vector<LedgerPart>& parts) {
  std::vector<std::string> versions(parts.size());
  std::ranges::transform(parts, versions.begin(), &LedgerPart::version);
  std::erase(versions, "");  // Those of added parts, which have no tests.
  std::ranges::sort(versions);
  return sha256_of_all(versions).substr(0, 12);
}

std::string tools_version(const std::string& tools) {
  static const std::string grader = grader_version();
  return sha256_of_all({grader, tools});
}

std::string run_key(const Run& run, const std::string& id,
                    const std::vector<std::string>& versions) {
  std::vector pieces = {id, run.work, run.tools, std::to_string(run.round)};
  pieces.insert(pieces.end(), versions.begin(), versions.end());
  return sha256_of_all(pieces);
}

SubmittedFiles submitted_files_of(const Submission& submission, const Assignment& assignment) {
  SubmittedFiles submitted_files;
  for (const Exercise& exercise : assignment.exercises) {
    submitted_files[exercise.name] = read_submitted(submission, exercise, assignment);
  }
  return submitted_files;
}

CodeVersions code_versions(const SubmittedFiles& submitted_files) {
  CodeVersions versions;
  for (const auto& [exercise, delivered] : submitted_files) {
    std::vector<std::string> code;
    for (const SubmittedFile& submitted_file : delivered) {
      if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
        std::ranges::transform(source->files, std::back_inserter(code), &SourceFile::text);
      } else if (const auto* executable =
                     std::get_if<submitted::Executable>(&submitted_file.content)) {
        code.push_back(executable->bytes);
      }
    }
    if (!code.empty()) {
      versions[exercise] = sha256_of_all(code);
    }
  }
  return versions;
}

}  // namespace grader
