#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/checks/suite/import/import.hpp"
#include "grader/checks/suite/sources.hpp"

namespace grader::suites {

/// One of the teacher's files of code.
struct CourseFile {
  fs::path path;
  std::string text;
};

/// Files by the names that they get in the assignment, which have no folder.
using CourseFiles = std::map<std::string, CourseFile>;

/// Other files, by the paths with which they are opened.
using DataFiles = std::map<fs::path, fs::path>;

struct CourseSuite {
  std::string name;  ///< Of the file of tests, which is one of `code`.
  bool is_hidden = false;
  std::string framework;
  CourseFiles code;
  DataFiles data;

  const fs::path& path() const { return code.at(name).path; }
};

/// A course's files, sorted by who writes them and who may see them.
struct Course {
  CourseFiles handed_in;  ///< The reference's versions.
  CourseFiles given;
  DataFiles given_data;
  std::vector<CourseSuite> suites;
};

struct CourseSearchOptions {
  std::vector<fs::path> folders;             ///< Those of -I.
  std::set<std::string> listed;              ///< An earlier import found that these are handed in.
  std::set<std::string> of_other_exercises;  ///< These are handed in only if they are included.
};

/// Follows the #includes of the suites and of the reference. Throws InputError.
Course find_course_files(const ImportRequest& request, const CourseSearchOptions& search,
                         const Compiler& compiler);

}  // namespace grader::suites
