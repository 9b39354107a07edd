#include "grader/intake/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "grader/intake/names.hpp"
#include "grader/intake/unpack.hpp"

namespace grader::intake {
namespace {

std::ptrdiff_t depth_of(const File& file) {
  return std::ranges::count(file.name, '/');
}

/// Lists files breadth first, so that those at the top are known even if a limit stops the walk.
class Walk {
 public:
  Walk(Store* store, const std::vector<std::filesystem::path>& skipped)
      : store_(store), skipped_(skipped) {}

  std::vector<File> run(const std::vector<DirectoryEntry>& entries) && {
    for (const DirectoryEntry& entry : entries) {
      waiting_.push_back({entry, 0});
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto& [entry, archives] = waiting_.front();
      try {
        visit(entry, archives);
      } catch (const Refusal& refusal) {
        add({entry.name, entry.origin, "", refusal.what(), true});
      }
    }
    return std::move(files_);
  }

 private:
  struct Waiting {
    DirectoryEntry entry;
    std::size_t archives;  ///< How many archives the entry is nested in.
  };

  void visit(const DirectoryEntry& entry, std::size_t archives) {
    if (entry.is_folder) {
      if (entry.name.empty() || !is_among(entry, skipped_)) {
        enter(entry, archives);
      }
    } else if (store_ != nullptr && !is_spare(entry.name) &&
               (entry.name.empty() || archive_stem(entry.name))) {
      open(entry, archives);
    } else {
      add(entry);
    }
  }

  void enter(const DirectoryEntry& folder, std::size_t archives) {
    if (static_cast<std::size_t>(depth_of(folder)) >= max_folder_depth) {
      throw Refusal(fmt::format("past the limit of {} folders deep", max_folder_depth));
    }
    for (DirectoryEntry& entry : entries_of(folder)) {
      listed_.count_file();
      entry.name = (folder.name.empty() ? "" : folder.name + "/") + composed(entry.name);
      waiting_.push_back({std::move(entry), archives});
    }
  }

  void open(const DirectoryEntry& archive, std::size_t archives) {
    if (archives == max_archive_depth) {
      throw Refusal(fmt::format("past the limit of {} archives, one inside another", archives));
    }
    const DirectoryEntry contents = unpack(archive, *store_, unpacked_);
    if (std::ranges::all_of(contents.packed, &DirectoryEntry::is_folder)) {
      add(archive);  // A student who hands in an empty archive is not absent.
    }
    enter(contents, archives + 1);
  }

  /// Numbers a repeated name: an archive may hold a name twice, and so may a Canvas submission.
  void add(File file) {
    if (file.name.empty()) {
      file.name = base_of(file.origin);
    }
    file.is_hazard = file.is_hazard && !is_spare(file.name);
    const std::filesystem::path name = file.name;
    for (int& copies = copies_[name]; copies > 0 && copies_[file.name] > 0;) {
      file.name = fmt::format("{}{} ({}){}", folder_of(name.string()), name.stem().string(),
                              ++copies, name.extension().string());
    }
    copies_[file.name] = 1;
    files_.push_back(std::move(file));
  }

  Store* store_;
  const std::vector<std::filesystem::path>& skipped_;
  Quota listed_ = student_quota;
  Quota unpacked_ = student_quota;
  std::deque<Waiting> waiting_;
  std::map<std::string, int> copies_;
  std::vector<File> files_;
};

}  // namespace

const File* Inventory::find(const std::string& name) const {
  const auto found = std::ranges::find(files, name, &File::name);
  return found == files.end() ? nullptr : &*found;
}

const File* Inventory::hazard() const {
  const auto found = std::ranges::find_if(files, &File::is_hazard);
  return found == files.end() ? nullptr : &*found;
}

Inventory take_inventory(const std::vector<DirectoryEntry>& entries, std::shared_ptr<Store> store,
                         const std::vector<std::filesystem::path>& skipped) {
  auto files = Walk(store.get(), skipped).run(entries);
  std::ranges::stable_sort(files, {}, depth_of);
  return {std::move(files), std::move(store)};
}

}  // namespace grader::intake
