#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/intake/gathering.hpp"

// A project is an exercise that lists several sources and headers. Each is looked for as an
// exercise's single file would be.

namespace grader::intake {

Language language_of_project(const Exercise& exercise);

/// Returns the project that lists a file of this name, or of a slightly altered one.
const Exercise* project_with(const std::string& name, const Assignment& assignment);

/// What the teacher has said of one student's project.
struct ProjectChoices {
  std::vector<const File*> files;  ///< Each is taken as the project's file that it is most like.
  bool is_settled;                 ///< The student has no more of the project's files.
  bool are_noted;                  ///< Each choice is noted as a rescue.
};

/// Leaves it to the teacher which of `files` is the project's file `name`. `key` is a message's.
using ProjectDoubt = std::function<SubmittedFile(
    const std::string& key, const std::vector<const File*>& files, const std::string& name)>;

/// Returns nothing if the student has none of the project's files. Throws Refusal.
std::optional<SubmittedFile> read_project(const Exercise& exercise, const Inventory& inventory,
                                          const Assignment& assignment,
                                          const ProjectChoices& choices, const ProjectDoubt& doubt);

}  // namespace grader::intake
