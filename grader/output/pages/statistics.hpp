#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "grader/outcome/mark.hpp"

namespace grader::pages {

/// The mean and the median are rounded half up, like a mark. There must be at least one mark.
Points mean(std::span<const Points> marks);
Points median(std::vector<Points> marks);

/// A whole percentage, which is 0 only if `some` is 0, and 100 only if `some` is `all`.
std::size_t percentage(std::size_t some, std::size_t all);

/// A histogram's bins, of a round width. A bin includes its lower edge; the last includes both.
class Bins {
 public:
  explicit Bins(Points max);

  std::size_t size() const;
  std::size_t index_of(Points mark) const;

  /// The mark at which a bin starts. edge(size()) is full marks.
  Points edge(std::size_t index) const;

 private:
  Points max_;
  Points width_;
};

/// One student's result at one check.
struct Response {
  bool passed;
  double rest;  ///< How well the student did at all the other checks.
};

/// How well a check tells strong students from weak ones: the corrected item-total correlation,
/// which is Pearson's r between passing the check and the score on the other checks.
struct Discrimination {
  enum class Reading { too_few, all_passed, all_failed, reversed, unclear, weak, good };
  Reading reading;

  /// The correlation and its 95% confidence interval, by Fisher's transformation.
  struct Estimate {
    double r;
    double low;
    double high;
  };
  std::optional<Estimate> estimate;  ///< Absent if the results are too few or too uniform.
};

Discrimination discrimination(std::span<const Response> responses);

}  // namespace grader::pages
