#include "grader/tools/similar/ranking.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <mutex>
#include <set>
#include <tuple>

#include "grader/util/parallel.hpp"

namespace grader::similar {
namespace {

/// Each student keeps their share of `pairs_in_all`, or `pairs_for_each` if that is more.
constexpr std::size_t pairs_in_all = 20'000;
constexpr std::size_t pairs_for_each = 10;

/// Sharing less weight than this may be chance, even if it is all that both have.
constexpr double telling_weight = 210;

/// An exercise weighs what a quarter of its answers exceed. On a short one only a very high score
/// means anything, and the lack of one means nothing.
constexpr double min_exercise_weight = 150;
constexpr double short_exercise_weight = 300;
constexpr double short_exercise_threshold = 0.7;

/// Past this, most of the class has several look-alikes. Real classes stay under 0.07.
constexpr double max_usual_score = 0.12;

/// The shared part of the smaller work counts most, since adding code is the easiest disguise.
Pair pair_of(std::size_t a, std::size_t b, double shared, const FingerprintIndex& index) {
  if (shared == 0) {
    return {a, b};
  }
  Pair pair{a, b, 0, shared / index.weight_of(a), shared / index.weight_of(b)};
  const auto [less, more] = std::minmax(pair.share_of_a, pair.share_of_b);
  pair.score = more * std::sqrt(std::sqrt(less / more)) * std::tanh(shared / telling_weight);
  return pair;
}

/// Each student's highest pairs, the highest of all first.
std::vector<Pair> scored_pairs(const Corpus& corpus, const FingerprintIndex& index,
                               std::size_t jobs) {
  const auto is_higher = [](const Pair& x, const Pair& y) {
    return std::tie(y.score, x.a, x.b) < std::tie(x.score, y.a, y.b);
  };
  const std::vector<Work>& works = corpus.works;
  const std::size_t wanted = std::max(pairs_for_each, pairs_in_all / (works.size() + 1));
  std::set<Pair, decltype(is_higher)> pairs;
  std::mutex mutex;
  parallel_for(corpus.students(), jobs, [&](std::size_t work) {
    std::vector<Pair> own;
    const auto add = [&](std::size_t other, double shared) {
      const std::string& group = works[work].group();
      if (other != work && (group.empty() || group != works[other].group())) {
        own.push_back(pair_of(std::min(work, other), std::max(work, other), shared, index));
      }
    };
    for (const auto& [other, shared] : index.neighbours_of(work)) {
      add(other, shared);
    }
    for (std::size_t other = 0; other < works.size() && own.size() < pairs_for_each; ++other) {
      if (std::ranges::none_of(own,
                               [&](const Pair& pair) { return pair.a + pair.b == work + other; })) {
        add(other, 0);
      }
    }
    const auto end = own.begin() + static_cast<std::ptrdiff_t>(std::min(wanted, own.size()));
    std::nth_element(own.begin(), end, own.end(), is_higher);
    const std::scoped_lock lock(mutex);
    pairs.insert(own.begin(), end);
  });
  return {pairs.begin(), pairs.end()};
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

std::vector<std::vector<std::size_t>> clusters_of(const std::vector<Pair>& pairs,
                                                  std::size_t size) {
  boost::disjoint_sets_with_storage<> sets(size);
  for (const Pair& pair : pairs) {
    if (pair.stands_out) {
      sets.union_set(pair.a, pair.b);
    }
  }
  std::vector<std::vector<std::size_t>> clusters(size);
  for (std::size_t work = 0; work < size; ++work) {
    clusters[sets.find_set(work)].push_back(work);
  }
  std::erase_if(clusters, [](const auto& cluster) { return cluster.size() < 3; });
  std::ranges::stable_sort(clusters, std::greater(), &std::vector<std::size_t>::size);
  return clusters;
}

}  // namespace

Ranking rank(const Corpus& corpus, const FingerprintIndex& index, std::size_t jobs) {
  const std::size_t students = corpus.students();
  Ranking ranking{scored_pairs(corpus, index, jobs)};
  const std::vector<Pair>& pairs = ranking.pairs;
  if (pairs.empty()) {
    return {};
  }
  // A student's usual score is not their highest, which may be with work that they share.
  const std::size_t usual_place =
      std::clamp<std::size_t>(corpus.works.size() / 8, 3, pairs_for_each);
  std::vector<double> usual(students);
  std::vector<std::size_t> places(students);
  for (const Pair& pair : pairs) {
    for (const std::size_t work : {pair.a, pair.b}) {
      if (work < students && ++places[work] == usual_place) {
        usual[work] = pair.score;
      } else if (work < students && places[work] == 1) {
        ranking.highest.push_back(pair.score);
      }
    }
  }
  std::ranges::reverse(ranking.highest);

  std::vector<double> weights(students);
  for (std::size_t work = 0; work < students; ++work) {
    weights[work] = index.weight_of(work);
  }
  const double usual_score = quantile(usual, 0.5);
  const double weight = quantile(weights, 0.75);
  const bool is_short = weight < short_exercise_weight;
  ranking.threshold = is_short ? short_exercise_threshold : (usual_score + 1) / 2;
  ranking.can_tell = weight >= min_exercise_weight && usual_score < max_usual_score &&
                     (!is_short || pairs.front().score >= ranking.threshold);
  for (Pair& pair : ranking.pairs) {
    pair.stands_out =
        ranking.can_tell && corpus.works.size() > 2 && pair.score >= ranking.threshold;
  }
  ranking.clusters = clusters_of(ranking.pairs, corpus.works.size());
  return ranking;
}

}  // namespace grader::similar
