#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "grader/store/class_results.hpp"
#include "grader/tools/similar/code_reader.hpp"

namespace grader::similar {

/// The code that one student or group handed in.
struct Work {
  std::vector<StudentIdentity> owners;  ///< Never empty. Several only for a group.
  CodeFiles files;
  std::string run;          ///< The key of its stored run, if it comes from results.
  bool is_outside = false;  ///< It comes from --against.

  const std::string& group() const { return owners.front().group; }

  /// The owners' ids and names, as one printable line.
  std::string label() const;
};

/// All that is compared for one exercise.
struct Corpus {
  std::string exercise;     ///< Empty if each student's sources are compared as a whole.
  std::vector<Work> works;  ///< The class first, by id. Each has a file.
  CodeFiles given;

  std::size_t students() const {
    return static_cast<std::size_t>(std::ranges::count(works, false, &Work::is_outside));
  }
};

struct Origins {
  std::filesystem::path path;
  std::filesystem::path roster;
  std::vector<std::string> ignored;
  std::vector<std::string> against;
  std::filesystem::path page;  ///< Not a submission, even if it lies among them.
};

struct CollectedCode {
  std::string title;
  std::vector<Corpus> corpora;    ///< Each exercise, and then the whole unless that is just one.
  std::vector<Message> warnings;  ///< Among them, each file that is left out, and why.
};

bool holds_results(const std::filesystem::path& path);

/// Reads all the code. Throws InputError, but never for what one student handed in.
CollectedCode collect(const Origins& origins);

}  // namespace grader::similar
