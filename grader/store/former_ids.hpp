#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

namespace grader {

/// If the roster changed a student's id, returns the id that they have without it. Otherwise empty.
inline std::string folder_id(const std::vector<Message>& notes) {
  const auto note = std::ranges::find_if(
      notes, [](const Message& each) { return cause_of(each) == Cause::matched_by_name; });
  return note == notes.end() ? "" : note->blanks.at("folder");
}

/// Maps each student's current id to the one they had before a roster was added or removed. Both
/// lists must be sorted by id.
template <class Student>
std::map<std::string, std::string> former_ids(const std::vector<LedgerEntry>& before,
                                              const std::vector<Student>& now) {
  std::map<std::string, std::string> former;
  const auto add = [&](const std::string& was, const std::string& is) {
    if (with_id(before, was) != nullptr && with_id(now, was) == nullptr &&
        with_id(now, is) != nullptr && with_id(before, is) == nullptr) {
      former.emplace(is, was);
    }
  };
  for (const Student& student : now) {
    add(folder_id(student.notes), student.id);
  }
  for (const LedgerEntry& entry : before) {
    add(entry.id, folder_id(entry.notes));
  }
  return former;
}

}  // namespace grader
