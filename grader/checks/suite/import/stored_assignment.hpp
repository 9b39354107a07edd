#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "grader/checks/suite/import/course.hpp"

namespace grader::suites {

/// The text with `_` for each character that an exercise's name may not have.
std::string as_exercise_name(std::string name);

/// What the folder of an import holds already, which may be nothing.
class StoredAssignment {
 public:
  /// Fills in the request's reference, if it has none. Throws InputError.
  explicit StoredAssignment(ImportRequest& request);

  /// Whether the import updates this exercise: --module names it, or it has these suites.
  bool is_updated(const Exercise& exercise) const;

  /// The files that are listed for the exercise that is updated, or else for all the others.
  std::set<std::string> files_of(bool updated_exercise) const;

  CourseFiles hidden_code() const;

  /// The name of a suite's case file and folder: the one that it had, or else one that is free.
  std::string stem_for(const CourseSuite& suite);

  fs::path folder;  ///< Absolute.
  Assignment model;
  nlohmann::ordered_json json;  ///< Of assignment.json, with the request's name and reference.

 private:
  fs::path shared_reference() const;

  const ImportRequest& request_;
  std::set<std::string> stems_;
};

}  // namespace grader::suites
