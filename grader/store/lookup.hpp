#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

namespace grader {

/// Finds the student whom a person means. It never guesses: where nobody fits, or several do, it
/// throws InputError with the candidates. The ledger must outlive it.
class StudentIndex {
 public:
  explicit StudentIndex(const Ledger& ledger);

  /// By id or by whole name. Case and accents count only where they tell two students apart, and so
  /// do the leading zeros that a spreadsheet drops.
  std::size_t find(const std::string& text) const;

  /// The same, or else by some words of the name.
  std::size_t search(const std::string& text) const;

 private:
  std::vector<std::size_t> matches(const std::string& text) const;
  std::size_t only(const std::vector<std::size_t>& found, const std::string& text) const;

  const std::vector<LedgerEntry>& students_;
  std::multimap<std::string, std::size_t> by_id_;
  std::multimap<std::string, std::size_t> by_likeness_;
};

/// An id as text that a sheet's cell gives back unchanged, and that find() takes for that student.
std::string id_in_cell(const std::string& id);

/// By name, in any case where that is unambiguous. Throws InputError.
std::size_t find_part(const Ledger& ledger, const std::string& text);

}  // namespace grader
