#include "ratio.hpp"
#include <stdexcept>
using namespace maths;

int gcd(int a, int b) {
    if (b == 0) return a < 0 ? -a : a;
    return gcd(b, a % b);
}

Ratio::Ratio(int num, int den) {
    if (den == 0) throw std::invalid_argument("zero");
    if (den < 0) { num = -num; den = -den; }
    int g = gcd(num, den);
    n = num / g;
    d = den / g;
}

int Ratio::numerator() const { return n; }
int Ratio::denominator() const { return d; }

Ratio Ratio::operator+(const Ratio& o) const {
    return Ratio(n * o.d + o.n * d, d * o.d);
}

bool Ratio::operator<(const Ratio& o) const {
    return n * o.d < o.n * d;
}

std::string Ratio::text() const {
    if (d == 1) return std::to_string(n);
    return std::to_string(n) + "/" + std::to_string(d);
}
