#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/judge/outcome.hpp"

namespace grader {

/// A rounded mark. Every report prints these, so a mark is the same number everywhere.
struct Points {
  std::int64_t hundredths = 0;

  /// With no needless zeros: 3, 1.5, 0.33.
  std::string text() const;

  auto operator<=>(const Points&) const = default;
};

struct PartMark {
  std::string name;
  std::optional<Points> score;  ///< Absent while the teacher has something to decide.
  Points max;
  Verdict verdict = Verdict::passed;  ///< That of its first failure.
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
  std::vector<Message> doubts;    ///< What the teacher should look at before trusting the score.
  std::optional<Message> reason;  ///< Why there is no score.
};

std::string name_of(Mark::Status status);

/// How many checks passed and earn nothing, because another of their group failed.
std::size_t passed_in_vain(const std::vector<Outcome>& checks);

/// Turns outcomes into marks. Pure, so changing points never runs a student's code again.
Mark score(const SubmissionOutcomes& outcomes);

/// The mark of a student who handed in nothing.
Mark absent(const std::string& id, const Assignment& assignment);

/// The mark of a student whom a fault of ours kept from being graded.
Mark not_graded(const std::string& id, const Assignment& assignment, const std::string& cause);

}  // namespace grader
