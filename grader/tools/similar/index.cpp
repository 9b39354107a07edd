#include "grader/tools/similar/index.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>
#include <utility>

#include "grader/tools/similar/fingerprints.hpp"
#include "grader/util/parallel.hpp"

namespace grader::similar {
namespace {

constexpr std::size_t max_indexed_bytes = std::size_t{20} << 20U;

/// What more students have is common in a class of any size, which keeps the time linear.
constexpr double max_holders = 500;

/// So many students with the same code never make it common, unless they are the whole class.
constexpr double small_cluster = 4;

constexpr std::uint64_t work_bits = (1U << 20U) - 1;

/// 1 for what only two have, falling to 0 for what half of the `population` has.
double rarity(std::size_t holders, std::size_t population, double least_limit) {
  const double limit =
      std::clamp(static_cast<double>(population) / 2 - 1, least_limit, max_holders - 1);
  const double others = static_cast<double>(holders) - 1;
  return holders <= 2 ? 1 : std::max(0.0, 1 - std::log(others) / std::log(limit));
}

}  // namespace

FingerprintIndex::FingerprintIndex(const Corpus& corpus, std::size_t jobs)
    : held_(corpus.works.size()), totals_(corpus.works.size()) {
  const std::size_t size = corpus.works.size();
  // Code is also common if it is so among the class's own work in one language.
  std::vector<std::size_t> kinds;
  std::vector<std::size_t> populations(all_languages().size() + 1);
  std::size_t bytes = 0;
  for (const Work& work : corpus.works) {
    kinds.push_back(work.is_outside ? 0 : work.files.front().language.number + 1);
    ++populations[kinds.back()];
    for (const CodeFile& file : work.files) {
      bytes += file.text.size();
    }
  }
  std::set<std::uint64_t> given;
  for (const CodeFile& file : corpus.given) {
    for (const DeadCode dead_code : {DeadCode::dropped, DeadCode::kept}) {  // Students may use it.
      for (const Fingerprint& each : digest_of({file}, dead_code).fingerprints) {
        given.insert(each.hash);
      }
    }
  }
  // Beyond that much code, one fingerprint in so many is kept, which bounds the memory.
  const std::size_t stride = 1 + bytes / max_indexed_bytes;
  postings_.reserve(2 * bytes / stride);  // Pages that are never written take no memory.
  std::mutex mutex;
  parallel_for(size, jobs, [&](std::size_t work) {
    std::vector<std::uint64_t> own;
    for (const Fingerprint& each : digest_of(corpus.works[work].files).fingerprints) {
      if (each.hash % stride == 0 && !given.contains(each.hash)) {
        own.push_back((each.hash & ~work_bits) | work);
      }
    }
    std::sort(own.begin(), own.end());
    const std::scoped_lock lock(mutex);
    std::ranges::unique_copy(own, std::back_inserter(postings_));
  });
  std::sort(postings_.begin(), postings_.end());

  std::vector<std::size_t> holders(populations.size());
  for (std::uint32_t first = 0, end = 0; first < postings_.size(); first = end) {
    std::ranges::fill(holders, 0);
    for (; end < postings_.size() && (postings_[end] ^ postings_[first]) <= work_bits; ++end) {
      ++holders[kinds[postings_[end] & work_bits]];
    }
    const std::size_t count = end - first;
    double weight = rarity(count, size, std::min(static_cast<double>(size) - 1, small_cluster));
    for (std::size_t kind = 1; count > 2 && kind < holders.size(); ++kind) {
      weight = std::min(weight, rarity(holders[kind], populations[kind], small_cluster));
    }
    weight *= static_cast<double>(stride) * (postings_[first] >= Fingerprint::heavy ? 2 : 1);
    const auto kept = static_cast<float>(weight);
    for (std::size_t at = first; at < end && kept > 0; ++at) {
      totals_[postings_[at] & work_bits] += kept;
      if (count > 1) {
        held_[postings_[at] & work_bits].push_back(static_cast<std::uint32_t>(shared_.size()));
      }
    }
    if (count > 1 && kept > 0) {
      shared_.push_back({first, end, kept});
    }
  }
}

std::vector<std::pair<std::size_t, double>> FingerprintIndex::neighbours_of(
    std::size_t work) const {
  thread_local std::vector<double> sums;  // All 0 between calls.
  sums.resize(held_.size());
  std::vector<std::pair<std::size_t, double>> neighbours;
  for (const std::uint32_t each : held_[work]) {
    const auto [first, end, weight] = shared_[each];
    for (std::size_t at = first; at < end; ++at) {
      const std::size_t other = postings_[at] & work_bits;
      if (sums[other] == 0) {
        neighbours.emplace_back(other, 0);
      }
      sums[other] += weight;
    }
  }
  for (auto& [other, sum] : neighbours) {
    sum = std::exchange(sums[other], 0);
  }
  return neighbours;
}

bool FingerprintIndex::counts(std::uint64_t hash) const {
  return std::ranges::binary_search(shared_, hash | work_bits, {}, [&](const Shared& each) {
    return postings_[each.first] | work_bits;
  });
}

}  // namespace grader::similar
