#include "grader/report/results_folder.hpp"

#include <unistd.h>

#include "grader/report/records.hpp"
#include "grader/report/table.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

const fs::path& prepared(const fs::path& folder) {
  // Records of students who have left the class are removed, so the folder must be our own.
  if (std::error_code ignored; fs::exists(folder / "students", ignored) &&
                               !fs::exists(folder / "students" / ".records", ignored)) {
    throw InputError(folder / "students", "is in the way of the results; choose another folder");
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || ::access(folder.c_str(), W_OK | X_OK) != 0) {
    throw InputError(folder,
                     "cannot write the results here" + (error ? ": " + error.message() : ""));
  }
  return folder;
}

std::string record_name(const std::string& id) {
  constexpr std::size_t longest = 200;
  return (id.size() <= longest ? id : abbreviate(id, longest) + sha256(id).substr(0, 16)) + ".json";
}

}  // namespace

ResultsFolder::ResultsFolder(const fs::path& folder, const Assignment& assignment)
    : folder_(prepared(folder)),
      assignment_(assignment),
      draft_(folder, ".draft-"),
      janitor_(draft_.path()) {
  write_file(draft_ / "students" / ".records", "The grader replaces this folder as a whole.\n");
}

void ResultsFolder::add(const SubmissionOutcomes& outcomes, const Mark& mark) const {
  write_file(draft_ / "students" / record_name(mark.id), record_json(assignment_, outcomes, mark));
}

void ResultsFolder::commit(const std::vector<Mark>& marks) const {
  // All the writing comes first, so that a full disk leaves the earlier results whole.
  replace_file(draft_ / "grades.csv", grades_csv(marks));
  replace_file(draft_ / "results.json", results_json(assignment_, marks));
  replace_folder(folder_ / "students", draft_ / "students");
  for (const auto* name : {"grades.csv", "results.json"}) {
    fs::rename(draft_ / name, folder_ / name);
  }
}

}  // namespace grader
