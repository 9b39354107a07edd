#include "grader/lang/token.hpp"

#include <algorithm>

namespace grader {

std::size_t TokenList::index_at(std::size_t offset) const {
  const auto found = std::ranges::lower_bound(tokens_, offset, {}, &Token::offset);
  return static_cast<std::size_t>(found - tokens_.begin());
}

}  // namespace grader
