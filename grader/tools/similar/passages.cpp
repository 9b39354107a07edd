#include "grader/tools/similar/passages.hpp"

#include <algorithm>
#include <unordered_map>

namespace grader::similar {

std::vector<SharedPassage> passages_of(const Digest& a, const Digest& b,
                                       const FingerprintIndex& index) {
  constexpr std::size_t max_places = 4;  // Of one fingerprint. Bounds the time on repetitive code.
  constexpr int min_votes = 6;           // A short statement alone has fewer.
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> places;
  for (const Fingerprint& each : b.fingerprints) {
    if (places[each.hash].size() < max_places) {
      places[each.hash].push_back(each.statement);
    }
  }
  const auto is_alike = [&](std::size_t i, std::size_t j) {
    return i < a.shapes.size() && j < b.shapes.size() && a.shapes[i] == b.shapes[j];
  };
  const auto goes_on_at = [&](std::size_t i, std::size_t j) {
    return is_alike(i - 1, j - 1) && is_alike(i, j) && !a.functions.contains(i);
  };
  struct CommonRun {
    std::size_t a;
    std::size_t b;
    std::size_t length;
  };
  std::vector<CommonRun> matches;
  std::vector<int> votes(a.live.size());  // Shared fingerprints that count, less those that do not.
  std::unordered_map<std::size_t, std::size_t> ends;  // Of the last match, by its offset in `b`.
  std::unordered_map<std::uint64_t, std::size_t> uses;
  for (const auto& [hash, statement] : a.fingerprints) {
    if (!places[hash].empty()) {
      votes[statement] += index.counts(hash) ? 1 : -1;
    }
    for (const std::size_t place : places[hash]) {
      if (ends[place - statement] <= statement && is_alike(statement, place) &&
          uses[hash]++ < max_places * max_places) {
        CommonRun match{statement, place, 1};
        for (; goes_on_at(match.a, match.b); --match.a, --match.b) {
        }
        for (; goes_on_at(match.a + match.length, match.b + match.length); ++match.length) {
        }
        ends[place - statement] = match.a + match.length;
        matches.push_back(match);
      }
    }
  }

  // Each match takes the statements that the longer ones have left.
  std::ranges::stable_sort(matches, std::greater(), &CommonRun::length);
  std::vector<bool> taken_a(a.live.size());
  std::vector<bool> taken_b(b.live.size());
  std::vector<SharedPassage> passages;
  for (const CommonRun& match : matches) {
    SharedPassage passage;
    int total = 0;
    for (std::size_t i = match.a, j = match.b; i < match.a + match.length; ++i, ++j) {
      if (!taken_a[i] && !taken_b[j]) {
        taken_a[i] = taken_b[j] = true;
        if (votes[i] > 0) {
          passage.push_back({i, j});
          total += votes[i];
        }
      }
    }
    if (total >= min_votes) {
      passages.push_back(std::move(passage));
    }
  }
  return passages;
}

}  // namespace grader::similar
