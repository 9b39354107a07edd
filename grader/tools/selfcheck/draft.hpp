#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/util/files.hpp"

namespace grader::selfcheck {

/// What students need not see in a pack. Intake passes over it, as over any name with a dot.
inline const fs::path backstage = ".grader";

/// The record of what was packed, which also marks a folder as a pack.
inline const fs::path manifest_name = backstage / "pack.json";

/// A pack in the making, in a temporary folder. Only what is added by name gets there.
class PackDraft {
 public:
  /// These throw InputError if the name is taken by something else.
  void write(const fs::path& name, std::string_view bytes);
  void copy(const fs::path& name, const fs::path& original);

  /// Writes a file that the student is meant to change.
  void write_starter(const fs::path& name, std::string_view text);

  /// Tells the teacher of something that they may not expect.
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
