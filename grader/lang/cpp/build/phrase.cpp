#include "grader/lang/cpp/build/phrase.hpp"

#include <algorithm>

namespace grader {

std::optional<Blanks> find_phrase(std::string_view text, std::string_view phrase) {
  Blanks blanks;
  std::string_view name;
  while (true) {
    const std::size_t open = std::min(phrase.find('{'), phrase.size());
    const std::size_t at = text.find(phrase.substr(0, open));
    if (at == std::string_view::npos) {
      return std::nullopt;
    }
    if (!name.empty()) {
      blanks.emplace(name, text.substr(0, at));
    }
    if (open == phrase.size()) {
      return blanks;
    }
    const std::size_t close = phrase.find('}', open);
    name = phrase.substr(open + 1, close - open - 1);
    text.remove_prefix(at + open);
    phrase.remove_prefix(close + 1);
  }
}

}  // namespace grader
