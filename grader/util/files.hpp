#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

namespace fs = std::filesystem;

/// The bytes of a regular file. Throws InputError if it is absent, unreadable or over the limit.
std::string read_file(const fs::path& file, std::size_t max_bytes = std::size_t{64} << 20);

/// Writes a file and creates its folder. Not atomic: see replace_file() for that. Throws Fault.
void write_file(const fs::path& file, std::string_view bytes);

/// Like write_file(), and makes the file executable.
void write_executable(const fs::path& file, std::string_view bytes);

/// Whether to wait until a file's bytes are on the disk, where a power cut cannot lose them.
enum class Flush { now, later };

/// Replaces a file atomically: a reader sees all the old bytes or all the new ones, even after a
/// crash. The file keeps its mode and group. Throws Fault.
void replace_file(const fs::path& file, std::string_view bytes, Flush flush = Flush::now);

struct Replacement {
  fs::path file;
  fs::path draft;  ///< The new version, which is moved to `file`. An empty path removes `file`.
};

/// Makes the replacements in order, each one atomically. If one fails, undoes the earlier ones and
/// throws Fault. Replacing a symbolic link changes its target. `spare` must be an empty folder, and
/// receives the old versions of the files.
void replace_files(const std::vector<Replacement>& replacements, const fs::path& spare);

/// Waits until the files are on the disk, which is much faster than flushing them one by one. Skips
/// files that do not exist. Throws Fault.
void flush_files(const std::vector<fs::path>& files);

/// A folder's entries in byte order of their names. Throws InputError.
std::vector<fs::path> list_folder(const fs::path& folder);

/// Whether `path` is `folder` or lies beneath it, once links are resolved.
bool is_within(const fs::path& path, const fs::path& folder);

/// Whether this is a regular file that the user may execute.
bool is_runnable(const fs::path& file);

/// Every executable called `name` on PATH, in PATH's order.
std::vector<fs::path> find_programs(std::string_view name);
std::optional<fs::path> find_program(std::string_view name);

/// A file or folder that ships with the program, under lib/grader. Throws Fault if it is absent.
fs::path resource(const fs::path& name);

/// A private temporary folder. The destructor removes it and its contents, even read-only ones.
class TempDir {
 public:
  explicit TempDir(const fs::path& parent = fs::temp_directory_path(),
                   const std::string& prefix = "grader-");
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

}  // namespace grader
