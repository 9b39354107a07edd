#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace grader {

/// A class's work, from a folder or from an archive as it was downloaded. What has to be unpacked
/// lies in a private temporary folder for as long as one of its submissions lives. No message names
/// that folder.
class Cohort {
 public:
  struct Options {
    std::filesystem::path roster;  ///< Who should have handed in. May be empty.
    std::vector<std::filesystem::path>
        ours;  ///< Folders that are no students, such as the results.

    /// The teacher's answers to doubts, each `STUDENT:EXERCISE=FILE`. The last for an exercise
    /// wins.
    std::vector<std::string> choices;

    /// If it is set, only these students' files are listed or unpacked. The others are there to be
    /// told apart, and each has a `problem` in place of their work.
    std::function<bool(const std::string& id)> is_wanted;
  };

  /// Throws InputError if the whole of it cannot be used, or holds nobody's work.
  Cohort(const std::filesystem::path& path, const Assignment& assignment, const Options& options);

  /// Sorted by id, and no two share one. With a roster, everyone on it is here.
  const std::vector<Submission>& submissions() const { return submissions_; }

  /// About the class as a whole, such as files that are nobody's.
  const std::vector<Message>& warnings() const { return warnings_; }

 private:
  std::vector<Submission> submissions_;
  std::vector<Message> warnings_;
};

}  // namespace grader
