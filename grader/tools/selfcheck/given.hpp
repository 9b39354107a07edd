#pragma once

#include <vector>

#include "grader/tools/selfcheck/public_cases.hpp"

namespace grader::selfcheck {

/// Knows the reference's files and the texts with hidden examples by their contents, so that
/// neither a copy nor a link gets one into a pack.
class Secrets {
 public:
  Secrets(const Assignment& assignment, const PublicCases& cases);

  /// What the file is, in words, if it is a secret. Otherwise nothing.
  std::string identify(const fs::path& file) const;

 private:
  void add(const fs::path& file, const std::string& what);

  std::map<std::string, std::string> by_hash_;
};

/// Adds what students may have of given/. It goes both there, for the grader, and beside the
/// starters, for their own compiler or interpreter. One of the `chosen` is added even if only
/// hidden checks name it. Gives the names of those that were added.
std::vector<fs::path> add_given_files(const Assignment& assignment, const PublicCases& cases,
                                      const Secrets& secrets, const std::vector<fs::path>& chosen,
                                      PackDraft& draft);

}  // namespace grader::selfcheck
