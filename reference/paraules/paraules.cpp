#include <cstddef>
#include <string>
#include <vector>

/// Counts the characters of a UTF-8 string: every byte starts one, except those like 10xxxxxx.
int count_characters(const std::string& word) {
  int characters = 0;
  for (const char byte : word) {
    if ((byte & 0xC0) != 0x80) {
      ++characters;
    }
  }
  return characters;
}

int pos_millor(const std::vector<std::string>& paraules, const std::vector<int>& extres) {
  const auto score = [&](std::size_t i) { return count_characters(paraules[i]) + extres[i]; };
  std::size_t best = 0;
  for (std::size_t i = 1; i < paraules.size(); ++i) {
    if (score(i) > score(best)) {
      best = i;
    }
  }
  return static_cast<int>(best);
}

std::vector<std::string> reordena(const std::vector<std::string>& paraules,
                                  const std::vector<int>& extres) {
  const int best = pos_millor(paraules, extres);
  std::vector<std::string> result(paraules.begin() + best, paraules.end());
  result.insert(result.end(), paraules.rend() - best, paraules.rend());
  return result;
}
