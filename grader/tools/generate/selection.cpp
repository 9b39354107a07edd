#include "grader/tools/generate/selection.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "grader/inputs/series.hpp"

namespace grader::generate {
namespace {

constexpr std::size_t drawn_for_each = 8;

Scripts answered(const std::vector<inputs::Sample>& samples, ReferenceOracle& oracle) {
  Scripts scripts;
  for (const inputs::Sample& sample : samples) {
    if (auto generated = oracle.ask(sample)) {
      scripts.push_back(std::move(generated->lines));
    }
  }
  return scripts;
}

/// Counts how often each answer has been chosen.
class Variety {
 public:
  void add(const inputs::Script& script) {
    for (const inputs::Line& line : script) {
      ++uses_[probing::doctest_output(line.step)];
    }
  }

  /// Scores how rare a script's answers are. An object's state is nearly always new, so it only
  /// breaks ties.
  double novelty(const inputs::Script& script) const {
    double sum = 0;
    for (const inputs::Line& line : script) {
      if (const std::string answer = probing::doctest_output(line.step); !answer.empty()) {
        const auto used = uses_.find(answer);
        const double worth = line.role == inputs::Line::Role::look ? 0.01 : 1;
        sum += worth / (used == uses_.end() ? 1 : 1 + used->second * used->second);
      }
    }
    return sum;
  }

 private:
  std::map<std::string, double> uses_;
};

/// Splits the candidates into `count` equal runs, and takes the most novel of each.
void take(const Scripts& candidates, std::size_t count, Variety& variety, Scripts& chosen) {
  count = std::min(count, candidates.size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * candidates.size() / count;
    const std::size_t length = (i + 1) * candidates.size() / count - first;
    // Break ties at a different offset in each run, since the candidates cycle through signatures.
    const inputs::Script* best = &candidates[first + i % length];
    for (const inputs::Script& each : std::span(candidates).subspan(first, length)) {
      best = variety.novelty(each) > variety.novelty(*best) ? &each : best;
    }
    variety.add(chosen.emplace_back(*best));
  }
}

}  // namespace

Scripts select(const inputs::Space& space, ReferenceOracle& oracle) {
  const std::size_t count = space.recipe.count;
  const auto series = inputs::series_of(space, count * drawn_for_each);
  Scripts chosen = answered(series.edges, oracle);
  const Scripts grown = answered(series.grown, oracle);
  oracle.require_guards();

  // However many edge cases there are, reserve room for larger inputs. A class gets more room,
  // since its faults show only after many calls.
  const bool is_class = space.entries().front().kind == inputs::ValueSpace::Kind::object;
  const std::size_t reserved = std::min((is_class ? 2 : 1) * count / 3, grown.size());
  chosen.resize(std::min(chosen.size(), count - reserved));
  Variety variety;
  for (const inputs::Script& script : chosen) {
    variety.add(script);
  }
  take(grown, count - chosen.size(), variety, chosen);
  return chosen;
}

}  // namespace grader::generate
