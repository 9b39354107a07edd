#include "grader/tools/selfcheck/publish.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "grader/assignment/fields.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"

namespace grader::selfcheck {
namespace {

struct ManifestEntry {
  std::string hash;
  bool is_starter = false;
};
using Manifest = std::map<fs::path, ManifestEntry>;

Manifest read_manifest(const fs::path& folder) {
  Manifest manifest;
  if (fs::exists(folder / manifest_name)) {
    const JsonView root = JsonView::load(folder / manifest_name);
    require_known_format(root);
    for (const JsonView& file : root.at("files").items()) {
      const fs::path name = file.at("name").text();
      if (!is_within((folder / name).parent_path(), folder)) {
        file.fail("this file is not inside the pack");
      }
      manifest[name] = {file.at("sha256").text(), file.flag("starter")};
    }
  }
  return manifest;
}

void write_manifest(const Manifest& manifest, const fs::path& folder) {
  nlohmann::ordered_json root = {{"format", 1}};
  for (const auto& [name, record] : manifest) {
    root["files"].push_back(
        {{"name", name.string()}, {"sha256", record.hash}, {"starter", record.is_starter}});
  }
  replace_file(folder / manifest_name, json_text(root));
}

/// Returns an empty string if nothing exists at the path.
std::string hash_on_disk(const fs::path& path) {
  const auto status = fs::symlink_status(path);
  return !fs::exists(status) ? "" : fs::is_regular_file(status) ? sha256_of_files({path}) : "other";
}

void replace_with_copy(const fs::path& target, const fs::path& original) {
  fs::create_directories(target.parent_path());
  const TempDir beside(target.parent_path(), ".draft-");
  fs::copy_file(original, beside / "file");
  fs::rename(beside / "file", target);
}

void remove_with_empty_folders(const fs::path& folder, fs::path name) {
  for (std::error_code not_empty; !name.empty() && fs::remove(folder / name, not_empty);) {
    name = name.parent_path();
  }
}

}  // namespace

void publish(PackDraft& draft, const fs::path& folder) {
  Manifest before = read_manifest(folder);
  Manifest after;
  for (const fs::path& name : draft.names()) {
    after[name] = {sha256_of_files({draft.folder() / name}), draft.is_starter(name)};
    before.try_emplace(name);
  }

  std::vector<fs::path> due;
  std::vector<std::string> clashes;
  for (const auto& [name, old] : before) {
    const std::string wanted = after.contains(name) ? after.at(name).hash : "";
    const std::string found = hash_on_disk(folder / name);
    if (found == wanted) {
      continue;
    }
    if (found.empty() || found == old.hash) {
      due.push_back(name);
    } else if (old.is_starter || old.hash == wanted) {
      draft.warn(
          fmt::format("{}: kept as it is, since it has been edited; remove it to have it "
                      "packed afresh",
                      (folder / name).string()));
    } else {
      clashes.push_back(name);
    }
  }
  if (!clashes.empty()) {
    throw InputError(folder, fmt::format("packing would lose what somebody wrote in {}; move that "
                                         "away, or pack into another folder",
                                         join(clashes, ", ")));
  }

  for (const fs::path& name : due) {
    if (after.contains(name)) {
      replace_with_copy(folder / name, draft.folder() / name);
    } else {
      remove_with_empty_folders(folder, name);
    }
  }
  write_manifest(after, folder);
}

}  // namespace grader::selfcheck
