#pragma once

#include <string>
#include <vector>

#include "grader/intake/inventory.hpp"
#include "grader/intake/submission.hpp"

namespace grader::intake {

/// An exercise's file and the student's own files that it needs, as they are collected.
struct Gathering {
  const Inventory& inventory;
  const Assignment& assignment;

  submitted::Source source;
  std::vector<const File*> origins;  ///< Of each of the source's files.
  std::vector<Message> rescues;

  /// How many of the files are compiled before, and together with, the one that is being gathered.
  std::size_t already_included = 0;

  /// `name`, or one like it that no file of the source has, nor has as its folder.
  std::string free_name(std::string name) const;

  /// Reads `file` into the source, where it is called `name`. Throws Refusal.
  void add(const File& file, const std::string& name);

  /// The one among `files` to take for `wanted`, if there is any. Throws Refusal if they differ.
  const File* only_one(const std::vector<const File*>& files, const std::string& wanted) const;
};

/// Throws Refusal.
Gathering gather(const File& file, Language language, const Exercise& exercise,
                 const Inventory& inventory, const Assignment& assignment);

}  // namespace grader::intake
