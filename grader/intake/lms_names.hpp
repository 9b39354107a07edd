#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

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

/// Reads the names of one download. `team_7_4713_90211_ex1.cpp` is user 4713's for Team_7, though
/// it could be user 7's `90211_ex1.cpp`: the roster and the other names tell which.
class CanvasNames {
 public:
  /// `users` are the ids on the roster, if there is one.
  CanvasNames(const std::vector<std::string>& names, std::set<std::string> users);

  std::optional<Label> label(std::string_view name) const;

 private:
  std::set<std::string> users_;
  std::optional<double> usual_attachment_;  ///< Files of one assignment have numbers of like size.
};

}  // namespace grader::intake
