#include <iostream>
#include <vector>
#include "generator.hpp"
using namespace std;

template <class A, class B>
Generator<ranges::range_value_t<A>> maxims(A ita, B itb) {
	auto a = begin(ita);
	auto b = begin(itb);
	while (true) {
		if (a == end(ita) || b == end(itb)) co_return;
		auto x = *a++;
		auto y = *b++;
		if (y > x) x = y;
		co_yield x;
	}
}

int main() {
	for (int m : maxims(vector<int>{1, 2, 3}, vector<int>{3, 2, 1})) cout << m << ",";
}
