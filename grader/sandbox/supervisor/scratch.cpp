#include "grader/sandbox/supervisor/scratch.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>
#include <string>
#include <string_view>

#include "grader/util/descriptor.hpp"

namespace grader::sandbox {
namespace {

namespace fs = std::filesystem;

/// Keeps every path within PATH_MAX, however long its names.
constexpr int max_depth = 12;

/// The least that a file is charged, since even an empty one takes an inode and time to count. This
/// also bounds the number of files.
constexpr std::size_t least_cost = 4096;

/// Counts files against a budget of bytes. The add methods return false once the budget runs out.
class DiskCount {
 public:
  explicit DiskCount(Bytes budget) : left_(budget.count) {}

  bool add_folder(const fs::path& folder, int depth) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      struct stat status {};
      if (::lstat(entry->path().c_str(), &status) != 0) {
        if (!has_vanished(errno)) {
          return false;
        }
      } else if (!add(status) || (S_ISDIR(status.st_mode) &&
                                  (depth == max_depth || !add_folder(entry->path(), depth + 1)))) {
        return false;
      }
    }
    return !error || has_vanished(error.value());
  }

  /// Adds the files of the scratch folder that a process has deleted and still has open.
  bool add_deleted_files(const Member& member, const fs::path& scratch) {
    const std::string descriptors = member.folder + "/fd/";
    return std::ranges::all_of(list_proc(descriptors), [&](const std::string& number) {
      const std::string link = descriptors + number;
      struct stat status {};
      std::error_code ignored;
      return ::stat(link.c_str(), &status) != 0 || status.st_nlink > 0 ||
             !fs::read_symlink(link, ignored).native().starts_with(scratch.native()) || add(status);
    });
  }

  bool has_counted(ino_t inode) const { return counted_.contains(inode); }

 private:
  static bool has_vanished(int error) { return error == ENOENT || error == ENOTDIR; }

  bool add(const struct stat& status) {
    if (!counted_.insert(status.st_ino).second) {
      return true;  // The file was renamed or deleted after it was counted.
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    const std::size_t cost = std::max(size, least_cost);
    const bool affordable = cost <= left_;
    left_ -= std::min(cost, left_);
    return affordable;
  }

  std::size_t left_;
  std::set<ino_t> counted_;
};

/// The deleted files of the scratch folder that a process has mapped. One mapped page keeps the
/// whole file on disk, and the file's size can be read only through a descriptor.
std::set<ino_t> deleted_mappings(const Member& member, const fs::path& scratch) {
  const std::string maps = read_proc(member.folder + "/maps");
  std::set<ino_t> inodes;
  for (std::size_t end = 0; (end = maps.find(" (deleted)\n", end)) != std::string::npos; ++end) {
    const std::size_t start = maps.rfind('\n', end) + 1;
    const std::string line = maps.substr(start, end - start);
    unsigned long inode = 0;
    if (line.find(scratch.native()) != std::string::npos &&
        std::sscanf(line.c_str(), "%*s %*s %*s %*s %lu", &inode) == 1) {
      inodes.insert(inode);
    }
  }
  return inodes;
}

bool audit_process(DiskCount& audit, const Member& member, const fs::path& scratch) {
  const auto mapped = deleted_mappings(member, scratch);
  if (!audit.add_deleted_files(member, scratch)) {
    return false;
  }
  // Read the mappings again, in case a file was unmapped and closed while we read the descriptors.
  const auto is_hidden = [&](ino_t inode) {
    return mapped.contains(inode) && !audit.has_counted(inode);
  };
  return std::ranges::none_of(mapped, is_hidden) ||
         std::ranges::none_of(deleted_mappings(member, scratch), is_hidden);
}

std::vector<fs::path> subfolders(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (!entry->is_symlink(ignored) && entry->is_directory(ignored)) {
      found.push_back(entry->path());
    }
  }
  return found;
}

}  // namespace

bool exceeds_disk(const fs::path& scratch, const std::vector<Member>& members, Bytes limit) {
  DiskCount audit(limit);
  return !audit.add_folder(scratch, 0) || !std::ranges::all_of(members, [&](const Member& member) {
    return audit_process(audit, member, scratch);
  });
}

void make_usable(pid_t task, int descriptor, const std::string& scratch) {
  // Work through our own descriptor, so that the task cannot swap the file after the check.
  const std::string theirs = "/proc/" + std::to_string(task) + "/fd/" + std::to_string(descriptor);
  const Descriptor file(::open(theirs.c_str(), O_PATH | O_CLOEXEC));
  const fs::path ours = "/proc/self/fd/" + std::to_string(file.get());
  std::error_code ignored;
  if (fs::read_symlink(ours, ignored).native().starts_with(scratch + "/") &&
      fs::is_regular_file(ours, ignored)) {
    fs::permissions(ours, fs::perms::owner_read | fs::perms::owner_write, fs::perm_options::add,
                    ignored);
  }
}

void make_removable(const fs::path& scratch) {
  std::vector<std::pair<fs::path, int>> pending{{scratch, 0}};
  while (!pending.empty()) {
    auto [folder, depth] = std::move(pending.back());
    pending.pop_back();
    ::chmod(folder.c_str(), S_IRWXU);
    if (depth > max_depth) {
      std::string nearer = (scratch / "deep-XXXXXX").string();
      if (::mkdtemp(nearer.data()) == nullptr || ::rename(folder.c_str(), nearer.c_str()) != 0) {
        continue;
      }
      folder = nearer;
      depth = 1;
    }
    for (fs::path& subfolder : subfolders(folder)) {
      pending.emplace_back(std::move(subfolder), depth + 1);
    }
  }
}

void sweep(const fs::path& folder) {
  // Other supervisors may be killing jobs and removing folders beneath this one at the same time.
  std::error_code error;
  for (int tries = 0; tries < 50; ++tries) {
    fs::remove_all(folder, error);
    if (!fs::exists(folder, error)) {
      return;
    }
    make_removable(folder);
    ::usleep(20'000);
  }
}

}  // namespace grader::sandbox
