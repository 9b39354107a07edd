#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "grader/outcome/mark.hpp"

namespace grader::pages {

/// These two are rounded half up, like a mark. There must be at least one mark.
Points mean(std::span<const Points> marks);
Points median(std::vector<Points> marks);

/// As a whole number, which is 0 only for none and 100 only for all.
std::size_t percentage(std::size_t some, std::size_t all);

/// Equal ranges of marks, of a round width. Each holds its lower end, and the last holds both ends.
class Bins {
 public:
  explicit Bins(Points max);

  std::size_t size() const;
  std::size_t index_of(Points mark) const;

  /// Where a bin starts. That of size() is full marks.
  Points edge(std::size_t index) const;

 private:
  Points max_;
  Points width_;
};

/// One student at one check.
struct Observation {
  bool passed;
  double rest;  ///< How well they did at all the other checks.
};

/// How well a check tells strong students from weak ones: the corrected item-total correlation,
/// which is Pearson's r between passing it and the rest.
struct Discrimination {
  enum class Reading { too_few, all_passed, all_failed, reversed, unclear, weak, good };
  Reading reading;

  /// With its 95% confidence interval, by Fisher's transformation.
  struct Estimate {
    double r;
    double low;
    double high;
  };
  std::optional<Estimate> estimate;  ///< Absent where a figure would mean nothing.
};

Discrimination discrimination(std::span<const Observation> observations);

}  // namespace grader::pages
