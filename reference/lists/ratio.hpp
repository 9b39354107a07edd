#pragma once

#include <string>

namespace maths {

/// A fraction in lowest terms, with a positive denominator.
class Ratio {
 public:
  Ratio(int numerator, int denominator);

  int numerator() const { return numerator_; }
  int denominator() const { return denominator_; }

  Ratio operator+(const Ratio& other) const;
  bool operator<(const Ratio& other) const;
  std::string text() const;

 private:
  int numerator_;
  int denominator_;
};

}  // namespace maths
