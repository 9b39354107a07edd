#include "grader/intake/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/intake/names.hpp"
#include "grader/util/decoding.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader::intake {
namespace {

std::string cause_of(const InputError& error, const fs::path& path) {
  return std::string(error.what()).substr(path.string().size() + 2);
}

DirectoryEntry on_disk(const fs::path& path, const std::string& name, const std::string& origin,
                       Links links) {
  std::error_code ignored;  // The error is reported when the file is read.
  const auto status =
      links == Links::followed ? fs::status(path, ignored) : fs::symlink_status(path, ignored);
  return {{name, origin, path, fs::is_symlink(status) ? link_obstacle : ""},
          fs::is_directory(status)};
}

std::vector<DirectoryEntry> listed_entries(const DirectoryEntry& folder, Links links) {
  std::vector<DirectoryEntry> entries;
  try {
    for (const fs::path& path : list_folder(folder.path)) {
      if (const std::string name = decode_name(path.filename()); !is_litter(name)) {
        entries.push_back(on_disk(path, name, folder.origin + "/" + name, links));
      }
    }
  } catch (const InputError& error) {
    throw Refusal(cause_of(error, folder.path));
  }
  return entries;
}

/// Infers folders from the paths of files, since many archives have no entries for folders.
std::vector<DirectoryEntry> packed_entries(const DirectoryEntry& folder) {
  std::vector<DirectoryEntry> entries;
  std::map<std::string, std::size_t> folders;
  for (DirectoryEntry entry : folder.packed) {
    const auto slash = entry.name.find('/');
    const std::string name = entry.name.substr(0, slash);
    entry.origin = folder.origin + "/" + name;
    if (slash == std::string::npos && !entry.is_folder) {
      entries.push_back(std::move(entry));
      continue;
    }
    const auto [place, is_new] = folders.emplace(name, entries.size());
    if (is_new) {
      entries.push_back({{name, entry.origin}, true});
    }
    if (slash != std::string::npos) {
      entry.name.erase(0, slash + 1);
      entries[place->second].packed.push_back(std::move(entry));
    }
  }
  std::ranges::stable_sort(entries, {}, &DirectoryEntry::name);
  return entries;
}

}  // namespace

std::string File::read(std::size_t max_bytes) const {
  if (!obstacle.empty()) {
    throw Refusal(obstacle, name);
  }
  try {
    return read_file(path, max_bytes);
  } catch (const InputError& error) {
    throw Refusal(cause_of(error, path), name);
  }
}

DirectoryEntry entry_at(const fs::path& path) {
  // Keep only the last component, so that messages do not depend on where the grader is run from.
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::string name =
      decode_name((whole.has_filename() ? whole : whole.parent_path()).filename());
  return on_disk(path, name, name, Links::followed);
}

std::vector<DirectoryEntry> entries_of(const DirectoryEntry& folder, Links links) {
  return folder.path.empty() ? packed_entries(folder) : listed_entries(folder, links);
}

bool is_among(const DirectoryEntry& entry, const std::vector<fs::path>& paths) {
  return std::ranges::any_of(paths, [&](const fs::path& path) {
    std::error_code absent;
    return fs::equivalent(path, entry.path, absent);
  });
}

std::string too_large(std::size_t max_bytes) {
  return fmt::format("larger than the limit of {} KB", max_bytes >> 10);
}

}  // namespace grader::intake
