#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/outcome/outcome.hpp"
#include "grader/outcome/points.hpp"

namespace grader {

/// A summary of a part's outcomes, independent of how many points the part is worth. Results store
/// it, so that changing points or adding an override never runs a student's code again.
struct Tally {
  Fraction share;                     ///< The share of the part's points earned, from 0 to 1.
  Verdict verdict = Verdict::passed;  ///< The verdict of the part's first failure.
  std::size_t passed = 0;
  std::size_t checks = 0;
  std::optional<Message> question;  ///< What the teacher must decide, if it affects the share.

  bool operator==(const Tally&) const = default;
};

Tally tally(const PartOutcomes& outcomes);

struct PartMark {
  std::string name;
  std::optional<Points> score;  ///< Absent while the teacher has something to decide.
  Points max;
  Verdict verdict = Verdict::passed;  ///< The verdict of the part's first failure.
  std::size_t passed = 0;
  std::size_t checks = 0;
  std::optional<Message> reason;  ///< Why there is no score.
  Fraction earned;                ///< `score` before it was rounded.
  Fraction possible;              ///< `max` before it was rounded.
};

PartMark mark_part(const std::string& name, const Tally& tally, const Fraction& possible);

/// The mark of a whole submission.
struct Mark {
  enum class Status { graded, absent, pending, not_graded };
  Status status = Status::graded;
  std::optional<Points> score;  ///< `earned`, rounded once.
  Points max;
  std::optional<Message> reason;  ///< Why there is no score.
  Fraction earned;
  Fraction possible;
};

std::string name_of(Mark::Status status);

/// The exact sum of a range of PartMarks. It is pending while any of them has no score.
Mark total_of(const auto& parts) {
  Mark total;
  for (const PartMark& part : parts) {
    total.earned = total.earned + part.earned;
    total.possible = total.possible + part.possible;
    if (!part.score && total.status == Mark::Status::graded) {
      total.status = Mark::Status::pending;
      total.reason = part.reason;
    }
  }
  total.max = total.possible.nearest();
  if (total.status == Mark::Status::graded) {
    total.score = rounded(total.earned, total.possible);
  }
  return total;
}

struct SubmissionMark : Mark {
  std::vector<PartMark> parts;
};

/// The marks that outcomes earn, before any override.
SubmissionMark score(const SubmissionOutcomes& outcomes);

}  // namespace grader
