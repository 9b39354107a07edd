#pragma once

#include <vector>

#include "grader/tools/selfcheck/public_cases.hpp"

namespace grader::selfcheck {

/// Recognises the reference's files and the texts with hidden examples by their contents, so that
/// not even a copy or a link of one gets into a pack.
class Secrets {
 public:
  Secrets(const Assignment& assignment, const PublicCases& cases);

  /// Returns a description of the file if it is a secret, and otherwise an empty string.
  std::string identify(const fs::path& file) const;

  /// Whether the reference has this starter file as it is.
  bool needs_no_change(const fs::path& name) const { return unchanged_.contains(name.filename()); }

 private:
  void add_reference(const Exercise& exercise, const fs::path& folder);
  void add(const fs::path& file, const std::string& what);

  std::map<std::string, std::string> by_hash_;
  std::set<fs::path> unchanged_;
};

/// Adds the files of given/ that students may have, and returns their names. Each goes both in
/// given/, for the grader, and beside the starters, for the student's own compiler or interpreter.
/// A file in `chosen` is added even if only hidden checks name it.
std::vector<fs::path> add_given_files(const Assignment& assignment, const PublicCases& cases,
                                      const Secrets& secrets, const std::vector<fs::path>& chosen,
                                      PackDraft& draft);

}  // namespace grader::selfcheck
