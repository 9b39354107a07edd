#pragma once

#include <string>
#include <vector>

#include "grader/feedback/style.hpp"
#include "grader/store/repairs.hpp"

namespace grader {

/// A student whose mark a regrade changes.
struct Move {
  StudentIdentity student;
  PreviousMark before;
  PreviousMark after;
  std::vector<Message> causes;
};

/// What a regrade changes in a class. Overrides apply before and after, so they cause no Move.
struct Changes {
  std::vector<Move> moves;
  std::vector<StudentIdentity> joined;
  std::vector<StudentIdentity> dropped;

  /// Overrides that still apply, although the tests now give their part a different mark.
  std::vector<std::pair<StudentIdentity, Message>> shielded;

  /// The students who were graded before but cannot be now, each with the reason.
  std::vector<std::pair<StudentIdentity, Message>> losses;
};

/// Gives a new ledger the old one's override log and decisions, with the students and parts that
/// were renamed. Call it once. Returns the former_ids() of the renamed students.
std::map<std::string, std::string> hand_on_decisions(const Ledger& before, Ledger& after);

/// Calls hand_on_decisions(), carries each student's history from the old ledger to the new one,
/// calls follow_repairs(), and compares their marks. Throws InputError if the overrides do not fit
/// the new ledger.
Changes succeed(Ledger before, Ledger& after, OverrideSheet& sheet, const StoredRepairs& repairs);

std::string show_changes(const Changes& changes, bool is_preview, const Style& style);

/// Formats the score and its maximum, or the status if there is no score.
std::string show_mark(const PreviousMark& mark);

}  // namespace grader
