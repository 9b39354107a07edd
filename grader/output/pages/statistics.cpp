#include "grader/output/pages/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace grader::pages {
namespace {

using Reading = Discrimination::Reading;

constexpr std::int64_t max_bins = 12;
constexpr std::size_t fewest_students = 10;
constexpr std::size_t fewest_on_each_side = 3;
constexpr double good_correlation = 0.3;
constexpr double normal_quantile = 1.959964;  // Leaves 2.5% in each tail.

Points round_width(Points max) {
  for (std::int64_t scale = 1;; scale *= 10) {
    for (const std::int64_t tenths : {10, 20, 25, 50}) {
      const std::int64_t width = tenths * scale / 10;
      if (width * max_bins >= max.hundredths) {
        return {width};
      }
    }
  }
}

/// Pearson's r between passing and `rest`. Absent if every student has the same `rest`.
std::optional<double> correlation(std::span<const Response> responses, double pass_rate) {
  const auto count = static_cast<double>(responses.size());
  double mean_rest = 0;
  for (const auto& each : responses) {
    mean_rest += each.rest / count;
  }
  double covariance = 0;
  double variance = 0;
  for (const auto& [passed, rest] : responses) {
    covariance += ((passed ? 1 : 0) - pass_rate) * (rest - mean_rest) / count;
    variance += (rest - mean_rest) * (rest - mean_rest) / count;
  }
  constexpr double rounding_noise = 1e-18;
  if (variance < rounding_noise) {
    return std::nullopt;
  }
  return std::clamp(covariance / std::sqrt(variance * pass_rate * (1 - pass_rate)), -1.0, 1.0);
}

/// A reading must be supported by the confidence interval, so a small class mostly gets `unclear`.
Reading reading_of(const Discrimination::Estimate& estimate) {
  if (estimate.high < 0) {
    return Reading::reversed;
  }
  if (estimate.high < good_correlation) {
    return Reading::weak;
  }
  return estimate.low > 0 && estimate.r >= good_correlation ? Reading::good : Reading::unclear;
}

}  // namespace

Points mean(std::span<const Points> marks) {
  std::int64_t sum = 0;
  for (const Points mark : marks) {
    sum += mark.hundredths;
  }
  return {(2 * sum + std::ssize(marks)) / (2 * std::ssize(marks))};
}

Points median(std::vector<Points> marks) {
  std::sort(marks.begin(), marks.end());
  return mean(std::array{marks[(marks.size() - 1) / 2], marks[marks.size() / 2]});
}

std::size_t percentage(std::size_t some, std::size_t all) {
  if (some == 0 || some == all) {
    return some == 0 ? 0 : 100;
  }
  return std::clamp<std::size_t>((200 * some + all) / (2 * all), 1, 99);
}

Bins::Bins(Points max) : max_(max), width_(round_width(max)) {}

std::size_t Bins::size() const {
  const std::int64_t count = (max_.hundredths + width_.hundredths - 1) / width_.hundredths;
  return static_cast<std::size_t>(std::max<std::int64_t>(count, 1));
}

std::size_t Bins::index_of(Points mark) const {
  const std::int64_t index = std::max<std::int64_t>(mark.hundredths, 0) / width_.hundredths;
  return std::min(static_cast<std::size_t>(index), size() - 1);
}

Points Bins::edge(std::size_t index) const {
  return std::min(Points{static_cast<std::int64_t>(index) * width_.hundredths}, max_);
}

Discrimination discrimination(std::span<const Response> responses) {
  const std::size_t count = responses.size();
  const auto passed =
      static_cast<std::size_t>(std::ranges::count(responses, true, &Response::passed));
  if (count > 0 && (passed == 0 || passed == count)) {
    return {passed == 0 ? Reading::all_failed : Reading::all_passed};
  }
  if (count < fewest_students || std::min(passed, count - passed) < fewest_on_each_side) {
    return {Reading::too_few};
  }
  const auto r = correlation(responses, static_cast<double>(passed) / static_cast<double>(count));
  if (!r) {
    return {Reading::unclear};
  }
  const double margin = normal_quantile / std::sqrt(static_cast<double>(count - 3));
  const Discrimination::Estimate estimate{*r, std::tanh(std::atanh(*r) - margin),
                                          std::tanh(std::atanh(*r) + margin)};
  return {reading_of(estimate), estimate};
}

}  // namespace grader::pages
