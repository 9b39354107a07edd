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
/// inotify only says when to look. Whether anything has changed is decided by listing the folders,
/// so every editor's way of saving comes to the same, and a look now and then serves on the network
/// and Windows drives that send no events.
class Watcher {
 public:
  struct Scope {
    std::vector<fs::path> folders;   ///< With those beneath them, and those that come later.
    std::vector<fs::path> skipped;   ///< Folders in them that the grader itself writes to.
    std::vector<std::string> names;  ///< Of files that matter, besides sources and headers.
  };

  explicit Watcher(Scope scope);

  /// Returns once the files differ from the last call's, or the constructor's, and have come to
  /// rest. So what is saved while the caller is busy is not missed.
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

  Scope scope_;
  Descriptor events_;
  Snapshot seen_;
};

}  // namespace grader::selfcheck
