#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <utility>

namespace grader {

struct Decimal;

/// A rounded mark. Every report prints these, so a mark is the same number everywhere.
struct Points {
  std::int64_t hundredths = 0;

  /// Formats the number without trailing zeros: 3, 1.5, 0.33.
  std::string text() const;

  auto operator<=>(const Points&) const = default;
};

/// A rational number of any size, so that sums are exact. It is held as text, because results store
/// it as text and because this header then does not need Boost's slow multiprecision header.
class Fraction {
 public:
  Fraction() = default;
  explicit Fraction(Decimal decimal);
  explicit Fraction(Points points);
  Fraction(std::int64_t above, std::int64_t below);

  /// The inverse of text(). Throws std::runtime_error.
  static Fraction parse(const std::string& text);

  /// In lowest terms: 2, 7/3.
  const std::string& text() const { return text_; }

  /// Rounds half up. Use this for a maximum, and rounded() for points that were earned.
  Points nearest() const;

  Fraction operator+(const Fraction& other) const;
  Fraction operator-(const Fraction& other) const;
  Fraction operator*(const Fraction& other) const;
  Fraction operator/(const Fraction& other) const;
  bool operator<(const Fraction& other) const;
  bool operator==(const Fraction&) const = default;

 private:
  explicit Fraction(std::string text) : text_(std::move(text)) {}

  std::string text_ = "0";
};

/// Rounds half up to two decimals, but never rounds up to full marks.
Points rounded(const Fraction& earned, const Fraction& max);

}  // namespace grader
