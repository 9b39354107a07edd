#pragma once
#include <string>

namespace maths {
class Ratio {
    int n, d;
public:
    Ratio(int num, int den);
    int numerator() const;
    int denominator() const;
    Ratio operator+(const Ratio& o) const;
    bool operator<(const Ratio& o) const;
    std::string text() const;
};
}
