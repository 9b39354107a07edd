#include "grader/outcome/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "grader/assignment/assignment.hpp"

namespace grader {
namespace {

namespace mp = boost::multiprecision;
using Rational = mp::number<mp::cpp_rational_backend, mp::et_off>;

}  // namespace

std::string Points::text() const {
  std::string text = fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

Fraction::Fraction(Decimal decimal) : Fraction(decimal.millionths, Decimal::scale) {}

Fraction::Fraction(Points points) : Fraction(points.hundredths, 100) {}

Fraction::Fraction(std::int64_t above, std::int64_t below)
    : text_((Rational(above) / below).str()) {}

Fraction Fraction::parse(const std::string& text) {
  return Fraction(Rational(text).str());
}

Points Fraction::nearest() const {
  const Rational shifted = Rational(text_) * 100 + Rational(1) / 2;
  return {static_cast<std::int64_t>(numerator(shifted) / denominator(shifted))};
}

Fraction Fraction::operator+(const Fraction& other) const {
  return Fraction((Rational(text_) + Rational(other.text_)).str());
}

Fraction Fraction::operator-(const Fraction& other) const {
  return Fraction((Rational(text_) - Rational(other.text_)).str());
}

Fraction Fraction::operator*(const Fraction& other) const {
  return Fraction((Rational(text_) * Rational(other.text_)).str());
}

Fraction Fraction::operator/(const Fraction& other) const {
  return Fraction((Rational(text_) / Rational(other.text_)).str());
}

bool Fraction::operator<(const Fraction& other) const {
  return Rational(text_) < Rational(other.text_);
}

Points rounded(const Fraction& earned, const Fraction& max) {
  const Points full = max.nearest();
  const Points just_below{std::max<std::int64_t>(full.hundredths - 1, 0)};
  return earned == max ? full : std::min(earned.nearest(), just_below);
}

}  // namespace grader
