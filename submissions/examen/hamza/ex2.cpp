#include <algorithm>
#include "generator.hpp"
using namespace std;

template <class A, class B>
Generator<ranges::range_value_t<A>> maxims(A ita, B itb) {
    auto p = ita.begin();
    auto q = itb.begin();
    while (!(p == ita.end() || q == itb.end())) {
        auto m = max(*p, *q);
        co_yield m;
        p++;
        q++;
    }
}
