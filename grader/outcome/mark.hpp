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

/// Whether the part has no mark until the teacher gives one.
bool is_open(const Tally& tally, const Fraction& max);

struct PartMark {
  std::string name;
  std::optional<Points> score;  ///< Absent while the teacher has something to decide.
  Points max;
  Verdict verdict = Verdict::passed;  ///< The verdict of the part's first failure.
  std::size_t passed = 0;
  std::size_t checks = 0;
  std::optional<Message> reason;  ///< Why there is no score.
};

struct Mark {
  enum class Status { graded, absent, pending, not_graded };
  std::string id;
  Status status = Status::graded;
  std::optional<Points> score;  ///< The exact sum of the parts, rounded once.
  Points max;
  std::vector<PartMark> parts;
  std::optional<Message> reason;  ///< Why there is no score.
};

std::string name_of(Mark::Status status);

/// Counts the checks that passed but earn nothing, because another check in their group failed.
std::size_t passed_in_vain(const std::vector<Outcome>& checks);

/// Turns outcomes into marks.
Mark score(const SubmissionOutcomes& outcomes);

}  // namespace grader
