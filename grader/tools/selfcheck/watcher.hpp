#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grader/util/descriptor.hpp"
#include "grader/util/files.hpp"

namespace grader::selfcheck {

/// Waits for somebody to save a file.
///
/// inotify only says when to look. Changes are found by listing the folders, so it does not matter
/// how an editor saves. The folders are also listed periodically, for network and Windows drives
/// that send no events.
class Watcher {
 public:
  struct Targets {
    std::vector<fs::path> folders;   ///< Watched with their subfolders, including new ones.
    std::vector<fs::path> skipped;   ///< Subfolders that the grader itself writes to.
    std::vector<std::string> names;  ///< Files to watch, besides sources and headers.
  };

  explicit Watcher(Targets targets);

  /// Returns once the files differ from what the last call (or the constructor) saw, and have
  /// stopped changing. So a save made while the caller is busy is not missed.
  void await_change();

 private:
  struct Stamp {
    std::uintmax_t inode;
    std::intmax_t size;
    std::intmax_t changed;  ///< In nanoseconds.
    bool operator==(const Stamp&) const = default;
  };
  using Snapshot = std::map<fs::path, Stamp>;

  Snapshot look();
  bool matters(const fs::path& file) const;
  bool is_skipped(const fs::path& folder) const;
  void await_event();

  Targets targets_;
  Descriptor events_;
  Snapshot seen_;
};

}  // namespace grader::selfcheck
