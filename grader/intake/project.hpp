#pragma once

#include <list>
#include <string>
#include <vector>

#include "grader/intake/gathering.hpp"

// A project is an exercise that lists several sources and headers. Each is looked for as an
// exercise's single file would be.

namespace grader::intake {

/// What a student's files hold of a project.
struct Project {
  std::vector<ProjectFile> found;  ///< In the exercise's order.
  std::vector<std::string> lacking;
  std::list<File> starters;  ///< Those of the `lacking` that `found` has in the teacher's version.
  std::vector<Message> rescues;

  /// Set if different files could be the one called `contested`.
  std::vector<const File*> rivals;
  std::string contested;
};

Language language_of_project(const Exercise& exercise);

/// Returns the project that lists a file of this name, or of a slightly altered one.
const Exercise* project_with(const std::string& name, const Assignment& assignment);

/// Each of `chosen` is taken as the project's file that it is most like. Throws Refusal.
Project find_project(const Exercise& exercise, const Inventory& inventory,
                     const std::vector<const File*>& chosen);

/// The code that was not gathered, and that may be the project's file `name` or a version of it.
/// With `by_name`, only files whose names start as that one's.
std::vector<const File*> alternatives_to(const std::string& name, bool by_name,
                                         const Gathering& gathering);

}  // namespace grader::intake
