#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace grader {

/// A class's submissions, read from a folder or from a downloaded archive. Unpacked files stay in a
/// private temporary folder for as long as any of the submissions exists. No message names that
/// folder.
class Cohort {
 public:
  struct Options {
    std::filesystem::path roster;             ///< Who should have handed in. May be empty.
    std::vector<std::filesystem::path> ours;  ///< Folders to skip, such as the results.

    /// The teacher's choices, each `STUDENT:EXERCISE=FILE`. The last one for an exercise wins.
    std::vector<std::string> choices;

    /// If set, only the wanted students' files are listed or unpacked. The other students are still
    /// identified, but each gets a `problem` in place of their work.
    std::function<bool(const std::string& id)> is_wanted;
  };

  /// Throws InputError if `path` cannot be used at all, or holds no submission.
  Cohort(const std::filesystem::path& path, const Assignment& assignment, const Options& options);

  /// Sorted by id, and ids are unique. If there is a roster, everyone on it is included.
  const std::vector<Submission>& submissions() const { return submissions_; }

  /// Warnings about the class as a whole, such as files that belong to no student.
  const std::vector<Message>& warnings() const { return warnings_; }

 private:
  std::vector<Submission> submissions_;
  std::vector<Message> warnings_;
};

}  // namespace grader
