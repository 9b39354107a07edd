#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/store/folder.hpp"
#include "grader/tools/review/grouping.hpp"

namespace grader::review {

/// A screen of the marking page is about one part, or with no part about the whole hand-in.
using ReviewScreen = std::optional<std::size_t>;

enum class Standing {
  fine,  ///< Full marks or absent, with nothing to look at.
  to_do,
  done,
};

/// A class in memory, which takes in a decision by working out only the marks that it affects.
class MarkedClass {
 public:
  /// `answers` remembers what was read from the runs, for the next MarkedClass.
  MarkedClass(const ResultsFolder& folder, Ledger ledger, const OverrideSheet& sheet,
              AnswerHashes& answers);

  const Ledger& ledger() const { return ledger_; }
  const ClassResults& results() const { return results_; }
  const Overrides& overrides() const { return overrides_; }

  /// How the page names a student. It hides who they are, and is valid text whatever their id.
  const std::string& key_of(std::size_t student) const { return keys_[student]; }

  /// These throw InputError if there is none. The empty name is that of the whole hand-in.
  std::size_t student_with(const std::string& key) const;
  ReviewScreen screen_named(const std::string& part) const;

  /// The decision in force with the same subject as `like`, which may be an override.
  std::optional<Decision> find(const Decision& like) const;

  const Group& group_of(std::size_t student, std::size_t part) const {
    return groups_[part][student];
  }

  /// Whether the automatic results ask for a look, whatever the teacher has decided since.
  bool needs_look(std::size_t student, ReviewScreen screen) const;
  Standing standing(std::size_t student, ReviewScreen screen) const {
    return standings_[student][screen.value_or(ledger_.parts.size())];
  }

  /// Takes in an entry that changes no part, and returns the students whom it affects.
  std::set<std::size_t> apply(const JournalEntry& entry);

 private:
  std::vector<Standing> standings_of(std::size_t student) const;

  Ledger ledger_;
  Overrides overrides_;
  ClassResults results_;
  std::multimap<std::string, StoredRepair> repairs_;  ///< By id.
  std::vector<std::vector<Group>> groups_;
  std::vector<std::string> keys_;
  std::map<std::string, std::size_t> by_key_;
  std::vector<std::vector<Standing>> standings_;  ///< By student and part, then for the hand-in.
};

}  // namespace grader::review
