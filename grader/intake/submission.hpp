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

/// Nothing but white space.
struct Empty {};

/// The teacher has to look: there are two candidates, or one that cannot be read.
struct Undecided {
  Message why;
};

/// As UTF-8: the exercise's file first, then the student's own files that it includes or imports.
struct Source {
  Language language;
  std::vector<SourceFile> files;
  std::string sha256;  ///< Of the exercise's file, as handed in.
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
  std::vector<Message> rescues;  ///< What it took to find or to read it.
};

/// How much of an answer a file is. One that is more displaces one that is less.
enum class Substance { none, empty, starter, work, doubt };
Substance substance_of(const SubmittedFile& submitted_file);

enum class Lms { none, moodle, canvas };

/// The teacher's word on which file is an exercise's.
struct Choice {
  std::string exercise;
  std::string file;            ///< One of the student's, an absolute path, or empty for none.
  bool only_in_doubt = false;  ///< It was made for the whole class.
};

/// With only an id and a folder it is a folder of the teacher's own, such as the reference: files
/// with the exact names win there, and archives stay closed.
struct Submission {
  std::string id;
  std::string name;  ///< The person's, where a download or a roster gives it.
  std::filesystem::path folder;

  std::string exercise;  ///< When a single file is checked, the only exercise that is looked at.

  // Known only of those that a Cohort gives.
  bool absent = false;             ///< Nothing at all was handed in.
  std::optional<Message> problem;  ///< Why the teacher has to look, and nothing can be graded.
  std::vector<Message> notes;      ///< Such as that it was late, or is a group's.
  Lms lms = Lms::none;             ///< If there is one, `id` is its number for the student.
  std::string group;               ///< The group whose work this is, if any.

  // For read_submitted().
  std::shared_ptr<const intake::Inventory> inventory;  ///< If it is set, `folder` is not read.
  std::vector<Choice> choices;                         ///< The last for an exercise counts.
  bool is_self_check = false;
  std::map<std::string, std::vector<SubmittedFile>>
      kept;  ///< By exercise: what an earlier run read.

  bool includes(const std::string& which) const { return exercise.empty() || exercise == which; }
};

/// One student's folder or archive, or one of their files. Throws InputError.
Submission submission_at(const std::filesystem::path& path, const Assignment& assignment);

/// Finds and reads an exercise's source or, failing that, its executable. Never follows a link: it
/// could lead to the reference. Gives one file for each language that there is a source in, and
/// exactly one if there is none or if there is any doubt.
std::vector<SubmittedFile> read_submitted(const Submission& submission, const Exercise& exercise,
                                          const Assignment& assignment);

}  // namespace grader
