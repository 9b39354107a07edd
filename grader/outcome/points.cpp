#include "grader/outcome/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "grader/assignment/assignment.hpp"

namespace grader {
namespace {

namespace mp = boost::multiprecision;
using Rational = mp::number<mp::cpp_rational_backend, mp::et_off>;

/// A fraction whose terms are so small that a sum of two products of them cannot overflow. Nearly
/// all marks are, and need no Rational, which is far slower to read from text.
struct SmallFraction {
  std::int64_t above = 0;
  std::int64_t below = 1;
};

std::optional<SmallFraction> small_fraction(const std::string& text) {
  constexpr std::size_t max_digits = 9;
  const std::size_t slash = std::min(text.find('/'), text.size());
  if (slash > max_digits || text.size() - slash > max_digits + 1) {
    return std::nullopt;
  }
  SmallFraction small;
  std::from_chars(text.data(), text.data() + slash, small.above);
  if (slash < text.size()) {
    std::from_chars(text.data() + slash + 1, text.data() + text.size(), small.below);
  }
  return small;
}

std::string lowest_terms(std::int64_t above, std::int64_t below) {
  if (below <= 0) {
    return (Rational(above) / below).str();
  }
  const std::int64_t common = std::gcd(above, below);
  return std::to_string(above / common) +
         (below == common ? "" : "/" + std::to_string(below / common));
}

}  // namespace

std::string Points::text() const {
  const auto size = std::abs(hundredths);
  std::string text = fmt::format("{}{}.{:02}", hundredths < 0 ? "-" : "", size / 100, size % 100);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

Fraction::Fraction(Decimal decimal) : Fraction(decimal.millionths, Decimal::scale) {}

Fraction::Fraction(Points points) : Fraction(points.hundredths, 100) {}

Fraction::Fraction(std::int64_t above, std::int64_t below) : text_(lowest_terms(above, below)) {}

Fraction Fraction::parse(const std::string& text) {
  return Fraction(Rational(text).str());
}

Points Fraction::nearest() const {
  if (const auto it = small_fraction(text_)) {
    return {(it->above * 200 + it->below) / (it->below * 2)};
  }
  const Rational shifted = Rational(text_) * 100 + Rational(1) / 2;
  return {static_cast<std::int64_t>(numerator(shifted) / denominator(shifted))};
}

Fraction Fraction::operator+(const Fraction& other) const {
  if (const auto a = small_fraction(text_), b = small_fraction(other.text_); a && b) {
    return {a->above * b->below + b->above * a->below, a->below * b->below};
  }
  return Fraction((Rational(text_) + Rational(other.text_)).str());
}

Fraction Fraction::operator-(const Fraction& other) const {
  if (const auto a = small_fraction(text_), b = small_fraction(other.text_); a && b) {
    return {a->above * b->below - b->above * a->below, a->below * b->below};
  }
  return Fraction((Rational(text_) - Rational(other.text_)).str());
}

Fraction Fraction::operator*(const Fraction& other) const {
  if (const auto a = small_fraction(text_), b = small_fraction(other.text_); a && b) {
    return {a->above * b->above, a->below * b->below};
  }
  return Fraction((Rational(text_) * Rational(other.text_)).str());
}

Fraction Fraction::operator/(const Fraction& other) const {
  return Fraction((Rational(text_) / Rational(other.text_)).str());
}

bool Fraction::operator<(const Fraction& other) const {
  if (const auto a = small_fraction(text_), b = small_fraction(other.text_); a && b) {
    return a->above * b->below < b->above * a->below;
  }
  return Rational(text_) < Rational(other.text_);
}

Points rounded(const Fraction& earned, const Fraction& max) {
  const Points full = max.nearest();
  const Points just_below{std::max<std::int64_t>(full.hundredths - 1, 0)};
  return earned == max ? full : std::min(earned.nearest(), just_below);
}

}  // namespace grader
