#include "grader/inputs/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "grader/inputs/draw.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader::inputs {
namespace {

constexpr int tries_for_each = 100;
constexpr std::size_t max_shown_bytes = 300;

class InputSearch {
 public:
  explicit InputSearch(const Space& space) : space_(space), random_(space.recipe.seed) {}

  /// Adds one new input. Retries grow larger, since small inputs may be invalid or already used.
  void add(const ValueSpace& entry, double growth, const Edge& edge, std::vector<Sample>& found) {
    for (int tries = 0; tries < tries_for_each; ++tries) {
      const double more = static_cast<double>(tries) / tries_for_each;
      auto sample = draw(entry, random_, std::min(1.0, growth + 2 * more * more), edge);
      if (sample && is_permitted(*sample) && seen_.insert(spell(*sample)).second) {
        found.push_back(*std::move(sample));
        return;
      }
    }
  }

  void require_calls(const ValueSpace& shape) const {
    if (shape.kind == ValueSpace::Kind::object) {
      for (const ValueSpace& each : shape.parts) {
        if (breaches_.contains(&each)) {
          require_calls(each);
        }
      }
    }
    if (permitted_.contains(&shape)) {
      return;
    }
    if (const auto breach = breaches_.find(&shape); breach != breaches_.end()) {
      never_holds(breach->second);
    }
    throw InputError(
        space_.assignment.folder / "assignment.json",
        fmt::format("part \"{}\": no input keeps all the limits in \"inputs\"; one that "
                    "was tried is {}",
                    space_.part.name, abbreviate(misfit_, max_shown_bytes)));
  }

 private:
  bool is_permitted(const Sample& sample) {
    if (!is_admissible(sample)) {
      misfit_ = spell(sample);
      return false;
    }
    bool all = true;
    const bool is_object = sample.shape->kind == ValueSpace::Kind::object;
    for (const Sample& call : is_object ? std::span(sample.items) : std::span(&sample, 1)) {
      if (const auto breach = find_breach(call)) {
        breaches_.insert_or_assign(call.shape, *breach);
        all = false;
      } else {
        permitted_.insert({call.shape, sample.shape});
      }
    }
    return all;
  }

  const Space& space_;
  Random random_;
  std::set<std::string> seen_;
  std::set<const ValueSpace*> permitted_;
  std::map<const ValueSpace*, Breach> breaches_;
  std::string misfit_;
};

}  // namespace

Series series_of(const Space& space, std::size_t count) {
  const auto& entries = space.entries();
  InputSearch search(space);
  Series series;

  // Interleave the entries, so that every prefix of the series has a fair share of each.
  std::vector<std::pair<std::size_t, std::pair<const ValueSpace*, Edge>>> edges;
  for (const ValueSpace& entry : entries) {
    std::size_t turn = 0;
    for (const Edge& edge : edges_of(entry)) {
      edges.push_back({turn++, {&entry, edge}});
    }
  }
  std::ranges::stable_sort(edges, {}, [](const auto& each) { return each.first; });
  for (const auto& [turn, wanted] : edges) {
    // Objects get a larger growth, since their answers reveal little until several calls are made.
    search.add(*wanted.first, wanted.first->kind == ValueSpace::Kind::object ? 0.6 : 0.1,
               wanted.second, series.edges);
  }
  count = entries.empty() ? 0 : std::max(count, entries.size());
  for (std::size_t i = 0; i < count; ++i) {
    const double growth = static_cast<double>(i + 1) / static_cast<double>(count);
    search.add(entries[i % entries.size()], growth, {}, series.grown);
  }
  for (const ValueSpace& entry : entries) {
    search.require_calls(entry);
  }
  return series;
}

void never_holds(const Breach& breach) {
  breach.condition->field.fail(
      fmt::format("no input that was tried meets `{}`. For {} it {}. Narrow \"inputs\" if it only "
                  "holds for a few",
                  breach.condition->source, abbreviate(breach.call, max_shown_bytes),
                  breach.error.empty() ? "is false" : "raises " + breach.error));
}

}  // namespace grader::inputs
