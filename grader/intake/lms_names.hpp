#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace grader::intake {

/// The information that an LMS puts in the name of a file or folder in its download.
struct Label {
  std::string owner;       ///< A person's or a group's name, as the LMS spells it. May be empty.
  std::string number;      ///< Empty for Moodle's default group.
  std::string file;        ///< As the student named it. Empty for a folder of their files.
  std::string attachment;  ///< Canvas's number for the file.
  bool is_late = false;
};

/// Parses `Núria Puig_4711_assignsubmission_file`, optionally followed by `_` and a file's name.
std::optional<Label> moodle_label(std::string_view name);

/// Parses `puig_LATE_4711_90210_ex1.cpp`, `anon_Ab3dE_90210_ex1.cpp` or `puig_4711_text.html`.
std::optional<Label> canvas_label(std::string_view name);

/// Parses the file names of one Canvas download. `team_7_4713_90211_ex1.cpp` may be user 4713's
/// file for Team_7, or user 7's `90211_ex1.cpp`. The roster and the other names decide which.
class CanvasNames {
 public:
  /// `users` are the ids on the roster, if there is one.
  CanvasNames(const std::vector<std::string>& names, std::set<std::string> users);

  std::optional<Label> label(std::string_view name) const;

 private:
  std::set<std::string> users_;
  std::optional<double> usual_attachment_;  ///< The median log10 of the files' numbers.
};

}  // namespace grader::intake
