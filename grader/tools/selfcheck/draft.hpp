#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/util/files.hpp"

namespace grader::selfcheck {

/// The folder for a pack's internal files. Intake ignores it, like any name that starts with a dot.
inline const fs::path internal_folder = ".grader";

/// The record of what was packed, which also marks a folder as a pack.
inline const fs::path manifest_name = internal_folder / "pack.json";

/// A pack being assembled in a temporary folder. It holds only the files that are explicitly added.
class PackDraft {
 public:
  /// These throw InputError if the draft already has another file of that name.
  void write(const fs::path& name, std::string_view bytes);
  void copy(const fs::path& name, const fs::path& original);

  /// Writes a file that the student is meant to change.
  void write_starter(const fs::path& name, std::string_view text);

  /// Adds a warning for the teacher, unless the draft already has it.
  void warn(std::string warning);

  const fs::path& folder() const { return folder_.path(); }
  const std::set<fs::path>& names() const { return names_; }
  bool is_starter(const fs::path& name) const { return starters_.contains(name); }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void claim(const fs::path& name);

  TempDir folder_;
  std::set<fs::path> names_;
  std::set<fs::path> starters_;
  std::vector<std::string> warnings_;
};

}  // namespace grader::selfcheck
