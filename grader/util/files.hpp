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

/// Writes a file that nobody else reads yet, creating its folder. Throws Fault.
void write_file(const fs::path& file, std::string_view bytes);

/// The same, for a program.
void write_executable(const fs::path& file, std::string_view bytes);

/// When a file's bytes are sure to be on the disk, so that a power cut cannot lose them.
enum class Flush { now, later };

/// Replaces a file so that readers, and a crash at any moment, see the old bytes or the new ones.
/// It keeps its mode. Throws Fault.
void replace_file(const fs::path& file, std::string_view bytes, Flush flush = Flush::now);

struct Replacement {
  fs::path file;
  fs::path draft;  ///< Is moved into the file's place. If it is empty, the file is removed.
};

/// Makes the replacements in order, each as replace_file() would. If one fails, it undoes the
/// others and throws Fault. A link stays, and the file that it leads to is replaced. The earlier
/// files are left in `spare`, an empty folder.
void replace_files(const std::vector<Replacement>& replacements, const fs::path& spare);

/// Puts those files that exist on the disk, in a fraction of the time that they would take one by
/// one. Throws Fault.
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

/// A private folder, removed with all that it holds whatever modes its contents were given.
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
