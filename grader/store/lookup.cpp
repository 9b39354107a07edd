#include "grader/store/lookup.hpp"

#include <fmt/format.h>

#include <set>

#include "grader/sheets/cells.hpp"
#include "grader/store/former_ids.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_view.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

std::string likeness(const std::string& text) {
  std::string key = folded(text);
  if (!key.empty() && key.find_first_not_of("0123456789") == std::string::npos) {
    key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
  }
  return key;
}

std::set<std::string> words_of(std::string text) {
  std::ranges::replace(text, ',', ' ');
  text = folded(text);
  const auto words = split(text, ' ');
  return {words.begin(), words.end()};
}

}  // namespace

std::string id_in_cell(const std::string& id) {
  const std::string line = printable_line(id);
  // A cell loses the spaces at its ends, and an apostrophe before a formula.
  return cell_text(line) == line ? line : '"' + line + '"';
}

StudentIndex::StudentIndex(const Ledger& ledger) : students_(ledger.students) {
  for (std::size_t i = 0; i < students_.size(); ++i) {
    by_id_.emplace(id_in_cell(students_[i].id), i);
    for (const auto& key : std::set{likeness(students_[i].id), likeness(students_[i].name),
                                    likeness(printable_line(students_[i].name)),
                                    likeness(printable_line(students_[i].id)),
                                    likeness(folder_id(students_[i].notes))}) {
      if (!key.empty()) {
        by_likeness_.emplace(key, i);
      }
    }
  }
}

std::vector<std::size_t> StudentIndex::matches(const std::string& text) const {
  auto range = by_id_.equal_range(id_in_cell(text));
  if (range.first == range.second) {
    range = by_likeness_.equal_range(likeness(text));
  }
  if (range.first == range.second) {
    range = by_likeness_.equal_range(likeness(std::string(without_zero_decimals(text))));
  }
  std::vector<std::size_t> found;
  for (auto at = range.first; at != range.second; ++at) {
    found.push_back(at->second);
  }
  return found;
}

std::size_t StudentIndex::only(const std::vector<std::size_t>& found,
                               const std::string& text) const {
  constexpr std::size_t max_listed = 10;
  if (found.size() == 1) {
    return found.front();
  }
  std::vector<std::string> names;
  if (found.empty()) {
    for (const LedgerEntry& student : students_) {
      names.push_back(student.name_or_id());
    }
    throw InputError(fmt::format("there is no student \"{}\"{}", text, suggestion(text, names)));
  }
  for (std::size_t i = 0; i < found.size() && i <= max_listed; ++i) {
    names.push_back(i < max_listed ? students_[found[i]].label() : "…");
  }
  throw InputError(fmt::format("\"{}\" fits {} students, so give the id: {}", text, found.size(),
                               join(names, ", ")));
}

std::size_t StudentIndex::find(const std::string& text) const {
  return only(matches(text), text);
}

std::size_t StudentIndex::search(const std::string& text) const {
  std::vector<std::size_t> found = matches(text);
  if (const auto words = words_of(text); found.empty() && !words.contains("")) {
    for (std::size_t i = 0; i < students_.size(); ++i) {
      if (std::ranges::includes(words_of(students_[i].name), words)) {
        found.push_back(i);
      }
    }
  }
  return only(found, text);
}

std::size_t find_part(const Ledger& ledger, const std::string& text) {
  if (const auto exact = position_of(ledger.parts, text)) {
    return *exact;
  }
  std::vector<std::string> names;
  std::vector<std::size_t> alike;
  for (const LedgerPart& part : ledger.parts) {
    if (likeness(part.name) == likeness(text)) {
      alike.push_back(names.size());
    }
    names.push_back(part.name);
  }
  if (alike.size() != 1) {
    throw InputError(
        fmt::format("there is no part \"{}\"; the parts are {}", text, join(names, ", ")));
  }
  return alike.front();
}

}  // namespace grader
