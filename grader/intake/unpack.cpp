#include "grader/intake/unpack.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/intake/archive_reader.hpp"
#include "grader/intake/file_names.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/store.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

using Header = ArchiveReader::Header;

/// Ignored files skip the quota, as a virtual environment has thousands. This limit counts them.
constexpr std::size_t max_headers = 1'000'000;
constexpr std::size_t max_path_bytes = 4096;

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

std::vector<std::string> names_in(const std::string& path) {
  std::vector<std::string> names;
  for (const auto name : split(path, '/')) {
    if (!name.empty() && name != ".") {
      names.emplace_back(name);
    }
  }
  return names;
}

/// Returns why a path is refused, or an empty string if it is accepted.
std::string objection_to(const std::string& path, const std::vector<std::string>& names) {
  if (is_absolute(path) || std::ranges::count(names, "..") > 0) {
    return "a path leaves the archive: " + abbreviate(path, 200);
  }
  // Depth is not counted inside an ignored folder, whose contents are never read.
  const auto depth =
      static_cast<std::size_t>(std::ranges::find_if(names, is_litter) - names.begin());
  if (depth > max_folder_depth || path.size() > max_path_bytes) {
    return fmt::format("a path is past the limit of {} folders or {} bytes: {}", max_folder_depth,
                       max_path_bytes, abbreviate(path, 200));
  }
  return "";
}

/// Makes a hazard entry for a refused path, inside the path's first folders, so that only one
/// student is affected. Throws Refusal if the path does not start in a folder.
DirectoryEntry hazard_in(const std::string& path, std::vector<std::string> names,
                         const std::string& why) {
  constexpr std::ptrdiff_t enough_folders = 8;
  const auto folders = std::min(
      {std::ranges::find(names, "..") - names.begin(), std::ssize(names) - 1, enough_folders});
  if (is_absolute(path) || folders <= 0) {
    throw Refusal(why);
  }
  names.resize(static_cast<std::size_t>(folders));
  return {{.name = join(names, "/") + "/…", .obstacle = why, .is_hazard = true}};
}

std::size_t most_ever_read(const std::string& name) {
  if (archive_stem(name)) {
    return student_quota.max_bytes;
  }
  if (is_notebook(name)) {
    return max_notebook_bytes;
  }
  return suffix_of(name).empty() ? max_executable_bytes : max_source_bytes;
}

class Unpacker {
 public:
  Unpacker(const File& archive, Store& store, Quota& quota)
      : reader_(archive.path), store_(store), quota_(quota) {}

  std::vector<DirectoryEntry> run() && {
    for (std::size_t count = 0; const auto header = reader_.next(); ++count) {
      if (count == max_headers) {
        throw Refusal(fmt::format("past the limit of {} entries", max_headers));
      }
      take(*header);
    }
    return std::move(entries_);
  }

 private:
  void take(const Header& header) {
    auto names = names_in(header.name);
    const std::string objection = objection_to(header.name, names);
    const auto litter = std::ranges::find_if(names, is_litter);
    const bool is_wanted = litter == names.end();
    if (!reader_.skips_freely() ||
        (is_wanted && objection.empty() && header.size <= most_ever_read(header.name))) {
      quota_.count_bytes(header.size);
    }
    if (!objection.empty()) {
      quota_.count_file();
      entries_.push_back(hazard_in(header.name, names, objection));
      return;
    }
    // Keep the folder around an ignored file, since it may be the only trace of a student.
    names.erase(litter, names.end());
    DirectoryEntry entry{{join(names, "/")}, !is_wanted || header.kind == Header::Kind::folder};
    if (names.empty() || (!is_wanted && entry.name == last_littered_)) {
      return;
    }
    quota_.count_file();
    if (!is_wanted) {
      last_littered_ = entry.name;
    } else if (header.kind == Header::Kind::file) {
      keep(entry, header.size);
    } else if (!entry.is_folder) {
      link(entry, header);
    }
    entries_.push_back(std::move(entry));
  }

  void keep(DirectoryEntry& entry, std::size_t claimed) {
    const std::size_t most = most_ever_read(entry.name);
    const std::string bytes = claimed > most ? "" : reader_.read(most);
    quota_.count_bytes(bytes.size() - std::min(bytes.size(), claimed));
    if (std::max(claimed, bytes.size()) > most) {
      entry.obstacle = too_large(most);
    } else {
      entry.path = store_.keep(bytes);
    }
  }

  /// Refuses links, except a hard link within the archive, which is how tar stores a second name.
  void link(DirectoryEntry& entry, const Header& header) const {
    const bool is_hard = header.kind == Header::Kind::hard_link;
    const fs::path target =
        fs::path((is_hard ? "" : folder_of(entry.name)) + header.target).lexically_normal();
    entry.is_hazard = is_absolute(header.target) || (!target.empty() && *target.begin() == "..");
    entry.obstacle = entry.is_hazard ? "a link that leaves the archive" : link_obstacle;
    if (is_hard && !entry.is_hazard) {
      const auto first = std::ranges::find(entries_, target.string(), &DirectoryEntry::name);
      if (first != entries_.end() && !first->is_folder) {
        entry.path = first->path;
        entry.obstacle = first->obstacle;
      }
    }
  }

  ArchiveReader reader_;
  Store& store_;
  Quota& quota_;
  std::vector<DirectoryEntry> entries_;
  std::string last_littered_;
};

}  // namespace

DirectoryEntry unpack(const File& archive, Store& store, Quota& quota) {
  if (!archive.obstacle.empty()) {
    throw Refusal(archive.obstacle);
  }
  // A separate statement: inside the braces below, GCC 12 would destroy the base twice on a throw.
  auto packed = Unpacker(archive, store, quota).run();
  return {{archive.name, archive.origin}, true, std::move(packed)};
}

}  // namespace grader::intake
