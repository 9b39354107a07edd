#include "ratio.hpp"

#include <numeric>
#include <stdexcept>

namespace maths {

Ratio::Ratio(int numerator, int denominator) : numerator_(numerator), denominator_(denominator) {
  if (denominator == 0) {
    throw std::invalid_argument("the denominator is zero");
  }
  const int common = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
  numerator_ /= common;
  denominator_ /= common;
}

Ratio Ratio::operator+(const Ratio& other) const {
  return {numerator_ * other.denominator_ + other.numerator_ * denominator_,
          denominator_ * other.denominator_};
}

bool Ratio::operator<(const Ratio& other) const {
  return numerator_ * other.denominator_ < other.numerator_ * denominator_;
}

std::string Ratio::text() const {
  const std::string top = std::to_string(numerator_);
  return denominator_ == 1 ? top : top + "/" + std::to_string(denominator_);
}

}  // namespace maths
