#pragma once

#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "grader/outcome/points.hpp"

namespace grader {

/// One thing that the teacher decided in the marking page. All kinds have one shape, so that one
/// mechanism stores, undoes, merges and renames them.
struct Decision {
  /// The numbers are stored, so a new kind goes last.
  enum class Kind {
    part,        ///< The class gets a part marked by hand: `points`, `place`, and `number` to sort.
    from_zero,   ///< A part marked by hand starts from 0, and not from full marks.
    item,        ///< An item of a part's rubric: `id`, `text` and `points`.
    applied,     ///< A student has the item with this `id`.
    comment,     ///< On line `number` of the file `place`: `id` and `text`.
    seen,        ///< The teacher has looked at a student's part.
    apart,       ///< A student is taken out of their group, in one part.
    adjustment,  ///< To a student's total: `id`, `points` and `text`.
    days_late,   ///< A student counts as `number` days late, whatever the LMS says.
    override,    ///< `points` and `text`. The ledger keeps these in its override log.
  };

  Kind kind = Kind::seen;
  std::string student;  ///< Empty if it concerns the whole class.
  std::string part;     ///< Empty if it concerns the whole hand-in.
  std::string id;       ///< Tells apart, and orders, those of one kind, student and part.

  Points points;
  std::string text;
  std::string place;  ///< A comment's file, or an added part's exercise.
  int number = 0;

  std::string code;           ///< The version of the student's code that the teacher saw.
  bool is_withdrawn = false;  ///< Only in the journal: the decision no longer holds.

  auto subject() const { return std::tie(student, part, kind, id); }
  auto content() const { return std::tie(points, text, place, number); }
  bool operator<(const Decision& other) const { return subject() < other.subject(); }
};

/// The decisions in force, of which no two have the same subject.
using Decisions = std::set<Decision>;

/// The decision with the same subject as `like`, or null.
inline const Decision* find_decision(const Decisions& decisions, const Decision& like) {
  const auto found = decisions.find(like);
  return found == decisions.end() ? nullptr : &*found;
}

/// Decisions that were saved together, and that count all or none.
struct JournalEntry {
  std::size_t serial = 0;  ///< From 1, and greater than that of the entry before.
  std::string time;
  std::vector<Decision> decisions;
};

}  // namespace grader
