#pragma once

#include <string>
#include <vector>

#include "grader/intake/inventory.hpp"
#include "grader/intake/submission.hpp"

namespace grader::intake {

/// One of a project's files, and what the student handed in for it.
struct ProjectFile {
  std::string name;
  const File* origin;
};

/// Collects an exercise's file and the student's other files that it needs.
struct Gathering {
  const Inventory& inventory;
  const Assignment& assignment;

  submitted::Source source;
  std::vector<const File*> origins;  ///< The submitted file behind each of `source.files`.
  std::vector<Message> rescues;

  std::vector<ProjectFile> project;  ///< These must all be gathered, under their own names.

  /// The number of files compiled before, and together with, the file now being gathered.
  std::size_t already_included = 0;

  /// Returns `name`, changed if it would clash with a gathered or given file or with its folder.
  std::string free_name(std::string name) const;

  /// Reads `file` into the source, where it is called `name`. Throws Refusal.
  void add(const File& file, const std::string& name);

  /// Returns the file to use for `wanted`, or null if there is none. Throws Refusal if they differ.
  const File* only_one(const std::vector<const File*>& files, const std::string& wanted) const;
};

/// Throws Refusal.
Gathering gather(const File& file, Language language, const Exercise& exercise,
                 const Inventory& inventory, const Assignment& assignment);

/// Like gather(), for a project with at least one file.
Gathering gather(std::vector<ProjectFile> project, Language language, const Exercise& exercise,
                 const Inventory& inventory, const Assignment& assignment);

/// The gathered source, or Empty if all its files are blank.
SubmittedFile gathered(Gathering gathering);

/// The names of the first few files, for a message.
std::string listed(const std::vector<const File*>& files);

}  // namespace grader::intake
