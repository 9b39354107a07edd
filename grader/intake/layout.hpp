#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "grader/intake/file.hpp"
#include "grader/intake/submission.hpp"

namespace grader::intake {

class Store;

/// Everything that one student or group handed in.
struct HandIn {
  std::string id;
  std::string owner;    ///< The name that the LMS gives.
  Lms lms = Lms::none;  ///< Unless this is `none`, `id` is the LMS's number.
  bool is_late = false;
  std::vector<DirectoryEntry> entries;  ///< Named as take_inventory() expects.
};

struct DownloadLayout {
  std::vector<HandIn> hand_ins;     ///< No two share an id.
  std::vector<std::string> strays;  ///< The origins of files that belong to no student.
};

/// Groups the entries of a class's folder or archive by owner, using only their names. `users` are
/// the ids on the roster, if there is one. Throws Refusal.
DownloadLayout lay_out(const std::filesystem::path& path, const Assignment& assignment,
                       const std::vector<std::filesystem::path>& ours,
                       const std::set<std::string>& users, Store& store);

}  // namespace grader::intake
