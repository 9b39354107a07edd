#include "grader/tools/similar/index.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "grader/tools/similar/fingerprints.hpp"
#include "grader/util/parallel.hpp"

namespace grader::similar {
namespace {

constexpr std::size_t max_indexed_bytes = std::size_t{20} << 20U;
constexpr std::size_t max_postings_read = 20'000;

/// So many students with the same code never make it common, unless they are the whole class.
constexpr double small_cluster = 4;

// A posting is a hash, a work's number and Fingerprint::is_uncalled, from the highest bits down.
std::uint32_t hash_in(std::uint64_t posting) {
  return static_cast<std::uint32_t>(posting >> 32U);
}
std::uint32_t work_in(std::uint64_t posting) {
  return static_cast<std::uint32_t>(posting) >> 1U;
}

/// 1 for what only two have, falling to 0 for what half of the `population` has.
double rarity(std::size_t holders, std::size_t population, double least_limit) {
  const double limit = std::max(static_cast<double>(population) / 2 - 1, least_limit);
  return holders <= 2
             ? 1
             : std::max(0.0, 1 - std::log(static_cast<double>(holders - 1)) / std::log(limit));
}

}  // namespace

FingerprintIndex::FingerprintIndex(const Corpus& corpus, std::size_t jobs)
    : held_(corpus.works.size()), totals_(corpus.works.size()) {
  const std::size_t size = corpus.works.size();
  // Code is also common if it is so among the class's work in one language, whatever --against
  // adds.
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
  // Beyond that much code, one fingerprint in so many is kept, which bounds the memory.
  const auto stride = static_cast<std::uint32_t>(1 + bytes / max_indexed_bytes);
  postings_.reserve(2 * bytes / stride);  // Pages that are never written take no memory.
  std::mutex mutex;
  parallel_for(size, jobs, [&](std::size_t work) {
    std::vector<std::uint64_t> own;
    for (const Fingerprint& each : digest_of(corpus.works[work].files).fingerprints) {
      if ((each.hash >> 1U) % stride == 0) {
        own.push_back(std::uint64_t{each.hash} << 32U | work << 1U | (each.is_uncalled ? 1U : 0U));
      }
    }
    std::sort(own.begin(), own.end());
    const std::scoped_lock lock(mutex);
    std::ranges::unique_copy(own, std::back_inserter(postings_), {}, hash_in);
  });
  std::sort(postings_.begin(), postings_.end());

  std::vector<std::uint32_t> given;
  for (const CodeFile& file : corpus.given) {
    for (const DeadCode dead_code : {DeadCode::dropped, DeadCode::kept}) {  // Students may use it.
      std::ranges::transform(digest_of({file}, dead_code).fingerprints, std::back_inserter(given),
                             &Fingerprint::hash);
    }
  }
  std::ranges::sort(given);

  std::vector<std::size_t> holders(populations.size());
  for (std::size_t first = 0, end = 0; first < postings_.size(); first = end) {
    const std::uint32_t hash = hash_in(postings_[first]);
    std::ranges::fill(holders, 0);
    for (; end < postings_.size() && hash_in(postings_[end]) == hash; ++end) {
      ++holders[kinds[work_in(postings_[end])]];
    }
    const std::size_t count = end - first;
    double weight = rarity(count, size, std::min(static_cast<double>(size) - 1, small_cluster));
    for (std::size_t kind = 1; count > 2 && kind < holders.size(); ++kind) {
      weight = std::min(weight, rarity(holders[kind], populations[kind], small_cluster));
    }
    // Padding a program with functions of one's own must not lower its share in common.
    if (weight == 0 || (count == 1 && postings_[first] % 2 == 1) ||
        std::binary_search(given.begin(), given.end(), hash)) {
      continue;
    }
    const auto kept = static_cast<float>(weight * stride * (1 + hash % 2));
    for (std::size_t at = first; at < end; ++at) {
      totals_[work_in(postings_[at])] += kept;
      if (count > 1) {
        held_[work_in(postings_[at])].push_back(static_cast<std::uint32_t>(shared_.size()));
      }
    }
    if (count > 1) {
      shared_.push_back(
          {hash, kept, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)});
    }
  }
}

double FingerprintIndex::shared_weight(std::size_t a, std::size_t b) const {
  double sum = 0;
  const std::uint32_t* other = held_[b].data();
  const std::uint32_t* end = other + held_[b].size();
  for (const std::uint32_t each : held_[a]) {
    while (other != end && *other < each) {
      ++other;
    }
    sum += other != end && *other == each ? shared_[each].weight : 0;
  }
  return sum;
}

std::vector<std::pair<std::size_t, double>> FingerprintIndex::neighbours_of(
    std::size_t work) const {
  std::vector<std::uint64_t> rarest;
  for (const std::uint32_t each : held_[work]) {
    rarest.push_back(std::uint64_t{shared_[each].count} << 32U | each);
  }
  std::sort(rarest.begin(), rarest.end());
  thread_local std::vector<double> sums;  // All 0 between calls.
  sums.resize(held_.size());
  std::vector<std::pair<std::size_t, double>> neighbours;
  for (std::size_t next = 0, read = 0; next < rarest.size() && read < max_postings_read; ++next) {
    const Shared& each = shared_[static_cast<std::uint32_t>(rarest[next])];
    read += each.count;
    for (std::size_t at = each.first; at < each.first + each.count; ++at) {
      if (const std::size_t other = work_in(postings_[at]); other != work) {
        if (sums[other] == 0) {
          neighbours.emplace_back(other, 0);
        }
        sums[other] += each.weight;
      }
    }
  }
  for (auto& [other, sum] : neighbours) {
    sum = std::exchange(sums[other], 0);
  }
  return neighbours;
}

bool FingerprintIndex::counts(std::uint32_t hash) const {
  return std::ranges::binary_search(shared_, hash, {}, &Shared::hash);
}

}  // namespace grader::similar
