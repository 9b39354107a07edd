#include <algorithm>
#include "generator.hpp"

template <typename A, typename B>
Generator<typename A::value_type> maxims(const A& ita, const B& itb)
{
  auto i = ita.begin();
  auto j = itb.begin();
  for (; i != ita.end() and j != itb.end(); i++, j++)
    co_yield std::max(*i, *j);
}
