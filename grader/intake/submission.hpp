#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/util/message.hpp"

namespace grader {

/// What a student handed in for one exercise.
namespace handed {

struct Absent {
  std::string similar;  ///< A file that may have been meant, if any.
};

/// Nothing but white space.
struct Empty {};

/// The teacher has to look at it: a link, a file past the size limit, one that cannot be opened.
struct Undecided {
  Message why;
};

/// As UTF-8: the exercise's file first, then the student's own files that it includes or imports.
struct Source {
  Language language = Language::cpp;
  std::vector<SourceFile> files;
  std::string sha256;  ///< Of the exercise's file, as handed in.
};

/// Built by the student, and run as it is.
struct Executable {
  std::string bytes;
};

}  // namespace handed

using Handed = std::variant<handed::Absent, handed::Empty, handed::Undecided, handed::Source,
                            handed::Executable>;

struct Delivery {
  Handed content;
  std::string file;              ///< As the student named it. Empty if there is none.
  std::vector<Message> rescues;  ///< What it took to find or to read it.
};

enum class Lms { none, moodle, canvas };

struct Submission {
  std::string id;
  std::string name;  ///< The person's, where a download or a roster gives it.
  std::filesystem::path folder;

  /// When a single file is checked: that file, and the only exercise that is looked at.
  std::filesystem::path file;
  std::string exercise;

  // The rest is known only of those that a Cohort gives.
  bool absent = false;             ///< Nothing at all was handed in.
  std::optional<Message> problem;  ///< Why the teacher has to look, and nothing can be graded.
  std::vector<Message> notes;      ///< Such as that it was late, or is a group's.
  Lms lms = Lms::none;             ///< If there is one, `id` is its number for the student.
  std::string group;               ///< The group whose work this is, if any.

  /// By exercise. Where it is set, read_handed() gives this and reads nothing.
  std::map<std::string, std::vector<Delivery>> kept;

  bool includes(const std::string& which) const { return exercise.empty() || exercise == which; }
};

/// One submission for each folder in `folder`, sorted by id. The folders in `ours`, such
/// as the results, are no students. Throws InputError if there are none.
std::vector<Submission> find_submissions(const std::filesystem::path& folder,
                                         const std::vector<std::filesystem::path>& ours);

/// One student's folder, or one of their files. Throws InputError.
Submission submission_at(const std::filesystem::path& path, const Assignment& assignment);

/// Whether the folder holds nothing at all, hidden files aside.
bool is_vacant(const Submission& submission);

/// Reads an exercise's source or, failing that, its executable. Never follows a link in the folder:
/// it could lead to the reference. Gives one delivery for each language that there is a source in,
/// and exactly one if there is none.
std::vector<Delivery> read_handed(const Submission& submission, const Exercise& exercise,
                                  const Assignment& assignment);

}  // namespace grader
