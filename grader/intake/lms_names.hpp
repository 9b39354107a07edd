#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/intake/submission.hpp"

namespace grader::intake {

/// What an LMS says in the name of a file or folder of its download.
struct Label {
  Lms lms = Lms::none;
  std::string owner;       ///< A person's or a group's name, as the LMS spells it. May be empty.
  std::string number;      ///< Empty for Moodle's default group.
  std::string file;        ///< As the student named it. Empty for a folder of their files.
  std::string attachment;  ///< Canvas's number for the file.
  bool is_late = false;
};

/// `Núria Puig_4711_assignsubmission_file`, and perhaps `_` and a file's name.
std::optional<Label> moodle_label(std::string_view name);

/// `puignuria_LATE_4711_90210_ex1.cpp`, `anon_Ab3dE_90210_ex1.cpp` or `puignuria_4711_text.html`.
std::optional<Label> canvas_label(std::string_view name);

}  // namespace grader::intake
