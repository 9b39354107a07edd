#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "grader/results/class_results.hpp"
#include "grader/util/message.hpp"

// A format is one function, in a file of its own, from a graded class to the bytes of a file. To
// add one, declare it here and give it a row in formats().

namespace grader::exports {

struct Options {
  std::filesystem::path sheet;  ///< The teacher's own download. May be empty.
  std::string column;           ///< Which of a gradebook's assignments to fill.
  bool changed_only = false;    ///< Only those whose mark is not the one on the sheet.
  bool absent_as_zero = false;
  bool comments = false;
  bool overwrite = false;  ///< Go on where it looks like a mistake.
};

/// Something that the teacher should know before uploading, and the students whom it concerns.
struct Notice {
  Message headline;
  std::vector<std::string> students;  ///< Printable, and one line each.
};

struct Export {
  std::string bytes;
  /// Text near the start of any earlier export like this one, which tells it from other files.
  std::string signature;
  std::vector<Notice> warnings;
  std::vector<Notice> summary;  ///< What was written, and what to do with it.
};

struct Format {
  std::string_view name;
  /// Throws InputError.
  Export (*make)(const ClassResults&, const Options&);
  std::vector<std::string_view> options;  ///< Those of the command that mean something for it.
};

const std::vector<Format>& formats();

/// Throws InputError, which lists the formats.
const Format& format_named(const std::string& name);

Export moodle_worksheet(const ClassResults& results, const Options& options);
Export moodle_feedback(const ClassResults& results, const Options& options);
Export canvas_gradebook(const ClassResults& results, const Options& options);

}  // namespace grader::exports
