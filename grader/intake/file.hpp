#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace grader::intake {

/// Why something that was handed in cannot be used. It never quotes a temporary path.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& cause, std::string file = "")
      : std::runtime_error(cause), file_(std::move(file)) {}

  /// Empty if the catcher knows better.
  const std::string& file() const { return file_; }

 private:
  std::string file_;
};

/// A file that was handed in. Its name is only data, and says nothing of where its bytes are: that
/// is why no name in an archive can make us write anywhere.
struct File {
  std::string name;    ///< A relative path, in UTF-8. An archive counts as a folder.
  std::string origin;  ///< As the teacher would find it: download.zip/folder/file.
  std::filesystem::path path;
  std::string obstacle;    ///< Why it cannot be read, if that is known already.
  bool is_hazard = false;  ///< The obstacle puts all of its owner's work in doubt.

  /// Throws Refusal.
  std::string read(std::size_t max_bytes) const;
};

/// A file or a folder, on disk or from an archive.
struct Entry : File {
  bool is_folder = false;
  std::vector<Entry> packed;  ///< All that is beneath an archive's folder, at any depth.
};

enum class Links { refused, followed };

/// What is at `path`, which the user named, and which may therefore be a link.
Entry entry_at(const std::filesystem::path& path);

/// What is directly in a folder, in order of name and without litter. Throws Refusal.
std::vector<Entry> entries_of(const Entry& folder, Links links = Links::refused);

/// Whether the entry is one of these files or folders on disk.
bool is_among(const Entry& entry, const std::vector<std::filesystem::path>& paths);

std::string too_large(std::size_t max_bytes);
constexpr const char* link_obstacle = "a link, which is not followed";

}  // namespace grader::intake
