#include "grader/tools/selfcheck/draft.hpp"

#include <algorithm>

#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"

namespace grader::selfcheck {

void PackDraft::claim(const fs::path& name) {
  if (!names_.insert(name).second) {
    throw InputError(name, "the pack would hold two files of this name; rename one of them");
  }
}

void PackDraft::write(const fs::path& name, std::string_view bytes) {
  claim(name);
  write_file(folder_ / name, bytes);
}

void PackDraft::copy(const fs::path& name, const fs::path& original) {
  const fs::path target = folder_ / name;
  if (names_.contains(name) && sha256_of_files({target}) == sha256_of_files({original})) {
    return;
  }
  claim(name);
  fs::create_directories(target.parent_path());
  std::error_code error;
  if (!fs::copy_file(original, target, error)) {
    throw InputError(original, "cannot copy: " + error.message());
  }
  fs::permissions(target, fs::perms::owner_write, fs::perm_options::add);
}

void PackDraft::write_starter(const fs::path& name, std::string_view text) {
  write(name, text);
  starters_.insert(name);
}

void PackDraft::warn(std::string warning) {
  if (std::ranges::count(warnings_, warning) == 0) {
    warnings_.push_back(std::move(warning));
  }
}

}  // namespace grader::selfcheck
