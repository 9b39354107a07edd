#pragma once

#include <string>
#include <vector>

#include "grader/feedback/style.hpp"
#include "grader/store/overrides.hpp"

namespace grader {

/// A student whose mark a regrade changes.
struct Move {
  StudentIdentity student;
  PreviousMark before;
  PreviousMark after;
  std::vector<Message> causes;
};

/// What a regrade does to a class. Overrides count on both sides, so they move nobody.
struct Changes {
  std::vector<Move> moves;
  std::vector<StudentIdentity> joined;
  std::vector<StudentIdentity> dropped;

  /// Overrides that stay, although the tests now give their part another mark.
  std::vector<std::pair<StudentIdentity, Message>> shielded;

  /// Why each student who was graded before cannot be now.
  std::vector<std::pair<StudentIdentity, Message>> losses;
};

/// Hands on to the new ledger what the old one remembers of each student, and compares the two.
/// Throws InputError if the overrides do not fit the new one.
Changes succeed(Ledger before, Ledger& after, const OverrideSheet& sheet);

std::string show_changes(const Changes& changes, bool is_preview, const Style& style);

/// A score and its maximum, or else the status.
std::string show_mark(const PreviousMark& mark);

}  // namespace grader
