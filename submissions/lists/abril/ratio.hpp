#pragma once
#include <numeric>
#include <sstream>
#include <stdexcept>

namespace maths
{
struct Ratio
{
  Ratio(long top, long bottom)
  {
    if (bottom == 0) throw std::invalid_argument("Ratio");
    long g = std::gcd(top, bottom);
    if (bottom < 0) g = -g;
    a = top / g;
    b = bottom / g;
  }
  long numerator() const { return a; }
  long denominator() const { return b; }
  std::string text() const
  {
    std::ostringstream out;
    out << a;
    if (b != 1) out << '/' << b;
    return out.str();
  }
  long a, b;
};

inline Ratio operator+(Ratio x, Ratio y) { return {x.a * y.b + y.a * x.b, x.b * y.b}; }
inline bool operator<(Ratio x, Ratio y) { return x.a * y.b < y.a * x.b; }
}
