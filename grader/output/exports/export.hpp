#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/store/class_results.hpp"
#include "grader/util/message.hpp"

// A format is one function, in a file of its own, from a graded class to the bytes of a file. To
// add one, declare it here and give it a row in formats().

namespace grader::exports {

struct Options {
  std::filesystem::path sheet;  ///< The sheet downloaded from the LMS. May be empty.
  std::string column;           ///< Which of a gradebook's assignments to fill.
  bool changed_only = false;    ///< Write only the marks that differ from the sheet's.
  bool absent_as_zero = false;
  bool comments = false;
  bool overwrite = false;  ///< Replace a file or marks even if that looks like a mistake.

  std::string visibility;    ///< When Gradescope shows marks that rest on hidden checks.
  bool public_only = false;  ///< The hidden checks did not run, so no score is shown.
  std::optional<std::filesystem::path> work;  ///< In a self-check, the student's folder.
};

/// Something that the teacher should know before uploading, and the students whom it concerns.
struct Notice {
  Message headline;
  std::vector<std::string> students;  ///< Printable, and one line each.
};

/// Appends those of `more` that concern at least one student.
void add_notices(std::vector<Notice>& notices, const std::vector<Notice>& more);

struct Export {
  std::string bytes;
  /// Text near the start of every export of this kind, by which save() recognises an earlier one.
  std::string signature;
  std::vector<Notice> warnings;
  std::vector<Notice> summary;  ///< What was written, and what to do with it.

  /// Each student's file by name, if the format has one for each. save() then writes a folder.
  std::map<std::string, std::string> files;
  std::string log;  ///< For standard output, where a CI system reads it.
};

struct Format {
  std::string_view name;
  /// Throws InputError.
  Export (*make)(const ClassResults&, const Options&);
  std::vector<std::string_view> options;  ///< The command-line options that apply to the format.
  bool is_for_ci = false;                 ///< Students may read it, and `check` can write it.
};

const std::vector<Format>& formats();

std::vector<std::string> format_names(bool only_for_ci);

/// Throws InputError, with a list of the formats, if none has that name.
const Format& format_named(const std::string& name, bool only_for_ci);

Export moodle_worksheet(const ClassResults& results, const Options& options);
Export moodle_feedback(const ClassResults& results, const Options& options);
Export canvas_gradebook(const ClassResults& results, const Options& options);
Export gradescope_results(const ClassResults& results, const Options& options);
Export junit_report(const ClassResults& results, const Options& options);
Export github_summary(const ClassResults& results, const Options& options);

/// Gradescope's word for Options::visibility. Throws InputError.
std::string gradescope_visibility(const Options& options);

/// Makes Gradescope's autograder zip: the scripts in autograder/, the assignment, and the running
/// grader itself, since Gradescope's Boost is too old to build it. Shell scripts among the `extras`
/// run when Gradescope builds its image. Throws InputError and Fault.
Export gradescope_autograder(const Assignment& assignment,
                             const std::vector<std::filesystem::path>& extras,
                             const Options& options);

/// The file from which GitHub Actions reads a step's summary. Empty outside GitHub Actions.
std::filesystem::path step_summary();

/// Writes an export, each file atomically. An earlier export is replaced, any other file only with
/// `overwrite`, and the teacher's sheet never. Throws InputError and Fault.
void save(const Export& made, const std::filesystem::path& path, const Options& options);

}  // namespace grader::exports
