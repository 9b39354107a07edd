#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace grader::intake {

/// Says why something that was handed in cannot be used. The message has no temporary path in it.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& cause, std::string file = "")
      : std::runtime_error(cause), file_(std::move(file)) {}

  /// The file at fault. Empty if the code that catches the exception has to supply it.
  const std::string& file() const { return file_; }

 private:
  std::string file_;
};

/// A file that was handed in. `name` is only a label and never decides where the bytes are stored,
/// so no name in an archive can make the grader write to a path of the student's choosing.
struct File {
  std::string name;    ///< A relative path, in UTF-8. An archive counts as a folder.
  std::string origin;  ///< As the teacher would find it: download.zip/folder/file.
  std::filesystem::path path;
  std::string obstacle;    ///< Why the file cannot be read, if that is already known.
  bool is_hazard = false;  ///< Whether the obstacle puts all of the student's work in doubt.

  /// Throws Refusal.
  std::string read(std::size_t max_bytes) const;
};

/// A file or a folder, on disk or from an archive.
struct DirectoryEntry : File {
  bool is_folder = false;
  std::vector<DirectoryEntry> packed;  ///< For a folder in an archive: its contents, at any depth.
};

enum class Links { refused, followed };

/// Returns the entry at `path`. A link is followed, since the user named this path.
DirectoryEntry entry_at(const std::filesystem::path& path);

/// Lists a folder's direct children by name, leaving out those that is_litter(). Throws Refusal.
std::vector<DirectoryEntry> entries_of(const DirectoryEntry& folder, Links links = Links::refused);

/// Whether the entry is one of these files or folders on disk.
bool is_among(const DirectoryEntry& entry, const std::vector<std::filesystem::path>& paths);

std::string too_large(std::size_t max_bytes);
constexpr const char* link_obstacle = "a link, which is not followed";

}  // namespace grader::intake
