#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/util/message.hpp"

namespace grader {
namespace intake {
struct Inventory;
}

/// What a student handed in for one exercise.
namespace submitted {

struct Absent {
  std::string similar;  ///< A file that may have been meant, though it cannot earn marks.
};

/// The file holds only white space.
struct Empty {};

/// The teacher has to look: there are two candidates, or one that cannot be read.
struct Undecided {
  Message why;
  std::vector<SourceFile> candidates;  ///< The first few that can be read, for people to compare.
};

/// As UTF-8: the exercise's file first, then the student's own files that it includes or imports.
struct Source {
  Language language;
  std::vector<SourceFile> files;
  std::string sha256;       ///< The digest of the exercise's file, as handed in.
  bool is_project = false;  ///< The first file is only one of several that the exercise lists.

  /// Each of `files` under the student's own name for it, with its bytes if they differ from the
  /// text. Earlier releases did not store these.
  std::vector<SourceFile> as_handed_in;
};

/// Built by the student, and run as it is.
struct Executable {
  std::string bytes;
};

}  // namespace submitted

using SubmittedContent = std::variant<submitted::Absent, submitted::Empty, submitted::Undecided,
                                      submitted::Source, submitted::Executable>;

struct SubmittedFile {
  SubmittedContent content;
  std::string file;              ///< As the student named it. Empty if there is none.
  std::vector<Message> rescues;  ///< The corrections needed to find or read the file.
};

/// How much of an answer a file holds. A file with a later value is preferred.
enum class Substance { none, empty, starter, work, doubt };
Substance substance_of(const SubmittedFile& submitted_file);

enum class Lms { none, moodle, canvas };

/// The teacher's decision on which file answers an exercise.
struct Choice {
  std::string exercise;
  std::string file;            ///< A student's file, an absolute path, or empty for no file.
  bool only_in_doubt = false;  ///< A class-wide choice: used only if no work is found by name.
};

/// One student's work. With only `id` and `folder` set, it is a teacher's folder, such as the
/// reference solution: files with the exact names win there, and archives are not opened.
struct Submission {
  std::string id;
  std::string name;  ///< The person's name, if a download or a roster gives it.
  std::filesystem::path folder;

  std::string exercise;  ///< When a single file is checked, the only exercise that is looked at.

  // These fields are set only in the submissions of a Cohort.
  bool absent = false;             ///< Nothing at all was handed in.
  std::optional<Message> problem;  ///< Why the teacher has to look, and nothing can be graded.
  std::vector<Message> notes;      ///< For example, that the work is late or is a group's.
  Lms lms = Lms::none;             ///< Unless `none`, `id` is the student's number in this LMS.
  std::string group;               ///< The group whose work this is, if any.

  // For read_submitted().
  std::shared_ptr<const intake::Inventory> inventory;  ///< If set, `folder` is not read.
  std::vector<Choice> choices;                         ///< The last for an exercise wins.
  bool is_self_check = false;
  std::map<std::string, std::vector<SubmittedFile>> kept;  ///< From an earlier run, by exercise.

  bool includes(const std::string& which) const { return exercise.empty() || exercise == which; }
};

/// Makes a submission from one student's folder, archive or single file. Throws InputError.
Submission submission_at(const std::filesystem::path& path, const Assignment& assignment);

/// Finds and reads an exercise's source or, failing that, its executable. Never follows a link,
/// which could lead to the reference solution. Returns one file for each language that has a
/// source, or exactly one result if there is no source or there is any doubt.
std::vector<SubmittedFile> read_submitted(const Submission& submission, const Exercise& exercise,
                                          const Assignment& assignment);

}  // namespace grader
