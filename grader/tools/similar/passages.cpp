#include "grader/tools/similar/passages.hpp"

#include <algorithm>
#include <unordered_map>

namespace grader::similar {
namespace {

constexpr std::size_t min_passage_terms = 7;
constexpr std::size_t max_places =
    4;  ///< Of one fingerprint. It bounds the time on repetitive code.

/// Equal symbols at `a` in one work and at `b` in the other.
struct Match {
  std::size_t a;
  std::size_t b;
  std::size_t length;
};

/// Keeps the match's statements that mostly count, and parts of statements only if they are long.
Passage passage_of(const Match& match, const Digest& a, const Digest& b,
                   const std::vector<bool>& counts) {
  const auto is_end = [&](std::size_t at) {
    return at >= a.symbols.size() || a.symbols[at].shape == 0;
  };
  Passage passage;
  for (std::size_t first = 0, end = 0; first < match.length; first = end + 1) {
    std::size_t counted = 0;
    for (end = first; end < match.length && !is_end(match.a + end); ++end) {
      counted += counts[match.a + end] ? 1U : 0U;
    }
    const bool is_whole = end < match.length && is_end(match.a + first - 1);
    for (std::size_t i = first;
         i < end && 2 * counted > end - first && (is_whole || counted >= min_passage_terms); ++i) {
      passage.terms[0].push_back(a.symbols[match.a + i].extent);
      passage.terms[1].push_back(b.symbols[match.b + i].extent);
    }
  }
  return passage;
}

}  // namespace

std::vector<Passage> passages_of(const Digest& a, const Digest& b, const FingerprintIndex& index) {
  std::unordered_map<std::uint32_t, std::vector<std::size_t>> places;
  for (const Fingerprint& each : b.fingerprints) {
    if (index.counts(each.hash) && places[each.hash].size() < max_places) {
      places[each.hash].push_back(each.first);
    }
  }
  const auto is_alike = [&](std::size_t i, std::size_t j) {
    return i < a.symbols.size() && j < b.symbols.size() && a.symbols[i].shape == b.symbols[j].shape;
  };
  std::vector<bool> counts(a.symbols.size());
  std::vector<Match> matches;
  std::unordered_map<std::size_t, std::size_t> ends;  // Of the last match, by its offset in `b`.
  std::unordered_map<std::uint32_t, std::size_t> uses;
  for (const Fingerprint& each : a.fingerprints) {
    const auto found = places.find(each.hash);
    if (found == places.end()) {
      continue;
    }
    std::fill_n(counts.begin() + each.first, each.count, true);
    for (const std::size_t place : found->second) {
      if (std::size_t& end = ends[place - each.first];
          end <= each.first && uses[each.hash]++ < max_places * max_places) {
        Match match{each.first, place, 0};
        for (; is_alike(match.a - 1, match.b - 1); --match.a, --match.b) {
        }
        for (; is_alike(match.a + match.length, match.b + match.length); ++match.length) {
        }
        end = match.a + match.length;
        matches.push_back(match);
      }
    }
  }

  // Greedy tiling: each match takes the stretches that the longer ones have left.
  std::ranges::stable_sort(matches, std::greater(), &Match::length);
  std::vector<bool> taken_a(a.symbols.size());
  std::vector<bool> taken_b(b.symbols.size());
  std::vector<Passage> passages;
  for (const Match& match : matches) {
    const auto is_free = [&](std::size_t i) {
      return i < match.length && !taken_a[match.a + i] && !taken_b[match.b + i];
    };
    for (std::size_t first = 0, end = 0; first < match.length; first = end + 1) {
      for (end = first; is_free(end); ++end) {
      }
      Passage passage = passage_of({match.a + first, match.b + first, end - first}, a, b, counts);
      if (passage.terms[0].size() >= min_passage_terms) {
        for (std::size_t i = first; i < end; ++i) {
          taken_a[match.a + i] = taken_b[match.b + i] = true;
        }
        passages.push_back(std::move(passage));
      }
    }
  }
  return passages;
}

}  // namespace grader::similar
