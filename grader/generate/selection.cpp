#include "grader/generate/selection.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "grader/inputs/series.hpp"

namespace grader::generate {
namespace {

constexpr std::size_t drawn_for_each = 8;

Scripts answered(const std::vector<inputs::Sample>& samples, Panel& panel) {
  Scripts scripts;
  for (const inputs::Sample& sample : samples) {
    if (auto quiz = panel.ask(sample)) {
      scripts.push_back(std::move(quiz->lines));
    }
  }
  return scripts;
}

/// Counts the answers that have been chosen.
class Variety {
 public:
  void add(const inputs::Script& script) {
    for (const inputs::Line& line : script) {
      ++uses_[line.step.want];
    }
  }

  /// The mean rarity of a script's answers.
  double novelty(const inputs::Script& script) const {
    double sum = 0;
    double answers = 0;
    for (const inputs::Line& line : script) {
      if (!line.step.want.empty()) {
        const auto used = uses_.find(line.step.want);
        sum += 1 / (used == uses_.end() ? 1 : 1 + used->second);
        ++answers;
      }
    }
    return answers == 0 ? 0 : sum / answers;
  }

 private:
  std::map<std::string, double> uses_;
};

/// Cuts the candidates into even stretches, and takes the most novel of each.
void take(const Scripts& candidates, std::size_t count, Variety& variety, Scripts& chosen) {
  count = std::min(count, candidates.size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * candidates.size() / count;
    const std::size_t length = (i + 1) * candidates.size() / count - first;
    // Ties go to a different place in each stretch, since signatures take turns in the series.
    const inputs::Script* best = &candidates[first + i % length];
    for (const inputs::Script& each : std::span(candidates).subspan(first, length)) {
      best = variety.novelty(each) > variety.novelty(*best) ? &each : best;
    }
    variety.add(chosen.emplace_back(*best));
  }
}

}  // namespace

Scripts select(const inputs::Space& space, Panel& panel) {
  const std::size_t count = space.recipe.count;
  const auto series = inputs::series_of(space, count * drawn_for_each);
  Scripts chosen = answered(series.edges, panel);
  const Scripts grown = answered(series.grown, panel);
  panel.require_guards();

  // However many edges there are, a third of the inputs are left for growing.
  chosen.resize(std::min(chosen.size(), count - std::min(count / 3, grown.size())));
  Variety variety;
  for (const inputs::Script& script : chosen) {
    variety.add(script);
  }
  take(grown, count - chosen.size(), variety, chosen);
  return chosen;
}

}  // namespace grader::generate
