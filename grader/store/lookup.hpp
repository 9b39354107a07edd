#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

namespace grader {

/// Finds a student from what a person typed. It never guesses: if no student matches, or several
/// do, it throws InputError with the candidates. The ledger must outlive the index.
class StudentIndex {
 public:
  explicit StudentIndex(const Ledger& ledger);

  /// Matches an id or a whole name. Case, accents and leading zeros (which spreadsheets drop) count
  /// only where they tell two students apart.
  std::size_t find(const std::string& text) const;

  /// Like find(), but falls back on matching some words of the name.
  std::size_t search(const std::string& text) const;

 private:
  std::vector<std::size_t> matches(const std::string& text) const;
  std::size_t only(const std::vector<std::size_t>& found, const std::string& text) const;

  const std::vector<LedgerEntry>& students_;
  std::multimap<std::string, std::size_t> by_id_;
  std::multimap<std::string, std::size_t> by_likeness_;
};

/// Formats an id so that it survives a spreadsheet cell unchanged, and find() still matches it.
std::string id_in_cell(const std::string& id);

/// Finds a part by name, ignoring case if that is unambiguous. Throws InputError.
std::size_t find_part(const Ledger& ledger, const std::string& text);

}  // namespace grader
