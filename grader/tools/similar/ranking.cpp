#include "grader/tools/similar/ranking.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <map>

#include "grader/util/parallel.hpp"

namespace grader::similar {
namespace {

constexpr std::size_t pairs_for_each = 5;
constexpr std::size_t further_pairs = 10'000;
constexpr std::size_t min_candidates = 20;
constexpr std::size_t candidates_in_all = 40'000;

/// Sharing much less weight than this may be chance, even if it is all that both have. A token that
/// nobody else has weighs about 2.5.
constexpr double telling_weight = 100;

/// An exercise weighs what a quarter of its answers exceed. On a short one only a very high score
/// means anything, and the lack of one means nothing.
constexpr double min_exercise_weight = 120;
constexpr double short_exercise_weight = 300;
constexpr double short_exercise_threshold = 0.7;

/// A pair stands out if it is this much of the way from the class's usual score to 1.
constexpr double margin = 0.4;
constexpr double max_usual_score = 0.3;

/// The shared part of the smaller work counts most, since adding code is the easiest disguise.
double score_of(double shared, double a, double b) {
  const auto [less, more] = std::minmax(a, b);
  return shared == 0 ? 0
                     : shared / less * std::sqrt(std::sqrt(less / more)) *
                           (1 - std::exp(-shared / telling_weight));
}

bool may_pair(const Work& a, const Work& b) {
  return &a != &b && (a.group().empty() || a.group() != b.group());
}

/// The works that are worth scoring against one of the class.
std::vector<std::size_t> candidates_of(std::size_t work, const Corpus& corpus,
                                       const FingerprintIndex& index) {
  const std::vector<Work>& works = corpus.works;
  std::vector<std::pair<double, std::size_t>> likely;
  for (const auto& [other, weight] : index.neighbours_of(work)) {
    if (may_pair(works[work], works[other])) {
      likely.emplace_back(-score_of(weight, index.weight_of(work), index.weight_of(other)), other);
    }
  }
  std::vector<std::size_t> chosen(
      std::min(likely.size(), std::max(min_candidates, candidates_in_all / works.size())));
  std::nth_element(likely.begin(), likely.begin() + std::ssize(chosen), likely.end());
  std::transform(likely.begin(), likely.begin() + std::ssize(chosen), chosen.begin(),
                 [](const auto& each) { return each.second; });
  for (std::size_t step = 1; step < works.size() && chosen.size() < pairs_for_each; ++step) {
    const std::size_t other = (work + step) % works.size();
    if (may_pair(works[work], works[other]) && std::ranges::count(chosen, other) == 0) {
      chosen.push_back(other);
    }
  }
  return chosen;
}

std::vector<Pair> scored_pairs(const Corpus& corpus, std::size_t students,
                               const FingerprintIndex& index, std::size_t jobs) {
  std::vector<std::vector<std::size_t>> candidates(students);
  parallel_for(students, jobs,
               [&](std::size_t work) { candidates[work] = candidates_of(work, corpus, index); });
  std::vector<Pair> pairs;
  for (std::size_t work = 0; work < students; ++work) {
    for (const std::size_t other : candidates[work]) {
      if (other > work || std::ranges::count(candidates[other], work) == 0) {
        pairs.push_back({std::min(work, other), std::max(work, other)});
      }
    }
  }
  parallel_for(pairs.size(), jobs, [&](std::size_t at) {
    Pair& pair = pairs[at];
    if (const double shared = index.shared_weight(pair.a, pair.b); shared > 0) {
      pair.score = score_of(shared, index.weight_of(pair.a), index.weight_of(pair.b));
      pair.share_of_a = shared / index.weight_of(pair.a);
      pair.share_of_b = shared / index.weight_of(pair.b);
    }
  });
  std::ranges::sort(pairs, [](const Pair& x, const Pair& y) {
    return x.score != y.score ? x.score > y.score : std::pair(x.a, x.b) < std::pair(y.a, y.b);
  });
  return pairs;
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
  const auto students =
      static_cast<std::size_t>(std::ranges::count(corpus.works, false, &Work::is_outside));
  const std::vector<Pair> pairs = scored_pairs(corpus, students, index, jobs);
  if (pairs.empty()) {
    return {};
  }
  // A student's usual score is not their highest, which may be with work that they share.
  const std::size_t usual_place = std::clamp<std::size_t>(corpus.works.size() / 8, 3, 10);
  Ranking ranking;
  std::vector<double> usual(students);
  std::vector<std::size_t> places(corpus.works.size());
  for (const Pair& pair : pairs) {
    bool is_kept = ranking.pairs.size() < further_pairs;
    for (const std::size_t work : {pair.a, pair.b}) {
      if (const std::size_t place = ++places[work]; work < students) {
        is_kept = is_kept || place <= pairs_for_each;
        usual[work] = place == usual_place ? pair.score : usual[work];
        if (place == 1) {
          ranking.highest.push_back(pair.score);
        }
      }
    }
    if (is_kept) {
      ranking.pairs.push_back(pair);
    }
  }
  std::ranges::reverse(ranking.highest);

  std::vector<double> weights(students);
  for (std::size_t work = 0; work < students; ++work) {
    weights[work] = index.weight_of(work);
  }
  const double usual_score = quantile(usual, 0.5);
  if (getenv("SIMDEBUG"))
    fprintf(stderr, "DEBUG %s n=%zu w50=%.0f w75=%.0f usual=%.2f h50=%.2f top=%.2f\n",
            corpus.exercise.c_str(), students, quantile(weights, .5), quantile(weights, .75),
            usual_score, quantile(ranking.highest, .5), pairs[0].score);
  const double weight = quantile(weights, 0.75);
  const bool is_short = weight < short_exercise_weight;
  ranking.threshold =
      is_short ? short_exercise_threshold : usual_score + margin * (1 - usual_score);
  ranking.can_tell = weight >= min_exercise_weight && usual_score < max_usual_score &&
                     (!is_short || pairs.front().score >= ranking.threshold);
  for (Pair& pair : ranking.pairs) {
    pair.stands_out = ranking.can_tell && pair.score >= ranking.threshold;
  }
  ranking.clusters = clusters_of(ranking.pairs, corpus.works.size());
  return ranking;
}

}  // namespace grader::similar
