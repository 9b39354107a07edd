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

  /// With no needless zeros: 3, 1.5, 0.33.
  std::string text() const;

  auto operator<=>(const Points&) const = default;
};

/// A rational number of any size, so that sums are exact. It is held as its own text, which is how
/// it is stored, and which keeps the arithmetic's heavy header out of this one.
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

  /// Half up. For a maximum; what is earned goes through rounded().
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

/// Half up, to two decimals, and never up to full marks.
Points rounded(const Fraction& earned, const Fraction& max);

}  // namespace grader
