#include "grader/judge/probing/prober.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

#include "grader/inputs/recover.hpp"
#include "grader/inputs/series.hpp"
#include "grader/inputs/shrink.hpp"
#include "grader/judge/probing/generated_case.hpp"
#include "grader/run/dependencies.hpp"

namespace grader::probing {
namespace {

using inputs::Sample;

constexpr std::size_t max_shrinking_tries = 150;
constexpr std::size_t max_processes = 25;  ///< Each crash costs a new process.
constexpr std::size_t max_failed_checks = 6;
constexpr std::size_t max_starting_tries = 30;
constexpr std::size_t drawn_inputs = 400;

bool is_worth_shrinking(const Outcome& outcome) {
  return outcome.check->hidden && outcome.attempt.cause() != Cause::failed_import &&
         (outcome.verdict() == Verdict::wrong_answer ||
          outcome.verdict() == Verdict::runtime_error);
}

/// The inputs of the hidden checks that failed, simplest first.
std::vector<Sample> failed_inputs(const PartOutcomes& outcomes, const inputs::Space& space) {
  std::vector<Sample> found;
  std::size_t checks = 0;
  for (const Outcome& outcome : outcomes.checks) {
    if (is_worth_shrinking(outcome) && ++checks <= max_failed_checks) {
      const Case& where = *outcome.where;
      std::vector<const Step*> steps;
      for (const std::size_t index : closure(where, {index_of(where, *outcome.check)})) {
        steps.push_back(&where.steps[index]);
      }
      std::ranges::move(inputs::inputs_in(steps, space), std::back_inserter(found));
    }
  }
  std::ranges::stable_sort(found, {}, inputs::complexity_of);
  found.resize(std::min(found.size(), max_starting_tries));
  return found;
}

}  // namespace

/// Caches one part's inputs and the reference's answers. Students with the same mistake reuse them.
class Prober::PartProbes {
 public:
  PartProbes(const Assignment& assignment, const Part& part) : space(assignment, part) {}

  const inputs::Space space;

  const std::vector<Sample>& drawn() {
    const std::scoped_lock lock(mutex_);
    if (!drawn_) {
      auto [all, grown] = inputs::series_of(space, drawn_inputs);
      std::ranges::move(grown, std::back_inserter(all));
      drawn_ = std::move(all);
    }
    return *drawn_;
  }

  std::shared_ptr<const GeneratedCase> generated(const Sample& input, const Artifacts& version,
                                                 SolutionRunner& reference) {
    constexpr std::size_t max_kept = 1000;
    const Key key{&version, inputs::spell(input)};
    std::unique_lock lock(mutex_);
    if (const auto found = cases_.find(key); found != cases_.end()) {
      return found->second;
    }
    lock.unlock();
    auto made = std::make_shared<const GeneratedCase>(generate_case(input, space, reference));
    lock.lock();
    if (cases_.size() >= max_kept) {
      cases_.clear();
      repeatable_.clear();
    }
    return cases_[key] = made;
  }

  /// Whether the reference repeats its answers many times over in a new process. Two runs would not
  /// be enough, since a random answer to a small input is often the same twice.
  bool is_repeatable(const std::shared_ptr<const GeneratedCase>& generated,
                     SolutionRunner& reference) {
    constexpr int repeats = 20;
    std::unique_lock lock(mutex_);
    if (repeatable_.contains(generated)) {
      return true;
    }
    lock.unlock();
    reference.restart();
    for (int i = 0; i < repeats; ++i) {
      if (run_case(*generated, reference)) {
        return false;
      }
    }
    lock.lock();
    repeatable_.insert(generated);
    return true;
  }

 private:
  using Key = std::pair<const Artifacts*, std::string>;

  std::mutex mutex_;
  std::optional<std::vector<Sample>> drawn_;
  std::map<Key, std::shared_ptr<const GeneratedCase>> cases_;
  std::set<std::shared_ptr<const GeneratedCase>> repeatable_;
};

/// One search for an input on which a solution and the reference differ.
class Prober::Search {
 public:
  Search(PartProbes& probes, const Artifacts& solution, const Artifacts& reference, Tools& tools)
      : probes_(probes),
        version_(reference),
        solution_(probes.space, solution, tools),
        reference_(probes.space, reference, tools) {}

  /// Shrinks the first of the inputs on which the two differ.
  std::optional<Counterexample> from(std::span<const Sample> starts) {
    for (const Sample& start : starts) {
      if (const auto mismatch = mismatch_at(start)) {
        const auto fails_alike = [&](const Sample& input) {
          const auto other = mismatch_at(input);
          return other && other->attempt.verdict == mismatch->attempt.verdict;
        };
        return confirmed(inputs::shrink(start, max_shrinking_tries, fails_alike));
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Mismatch> mismatch_at(const Sample& input) {
    if (has_overrun_ || solution_.processes() > max_processes) {
      return std::nullopt;
    }
    const auto generated = probes_.generated(input, version_, reference_);
    auto mismatch = generated->status == GeneratedCase::CaseStatus::ready
                        ? run_case(*generated, solution_)
                        : std::nullopt;
    has_overrun_ = (generated->mismatch && is_overrun(generated->mismatch->attempt.verdict)) ||
                   (mismatch && is_overrun(mismatch->attempt.verdict));
    return mismatch;
  }

  /// Runs the input again in a new process, since earlier tries may have changed a global variable.
  std::optional<Counterexample> confirmed(const Sample& input) {
    const auto generated = probes_.generated(input, version_, reference_);
    solution_.restart();
    const auto mismatch = generated->status == GeneratedCase::CaseStatus::ready
                              ? run_case(*generated, solution_)
                              : std::nullopt;
    if (!mismatch || !probes_.is_repeatable(generated, reference_)) {
      return std::nullopt;
    }
    return counterexample_of(*generated, *mismatch, probes_.space);
  }

  PartProbes& probes_;
  const Artifacts& version_;
  SolutionRunner solution_;
  SolutionRunner reference_;
  bool has_overrun_ = false;  ///< A try exceeded a limit, which makes further tries expensive.
};

Prober::Prober(const Assignment& assignment, Tools& tools)
    : assignment_(assignment), tools_(tools), reference_(assignment, tools) {}

Prober::~Prober() = default;

Prober::PartProbes& Prober::probes_of(const Part& part) {
  return *probes_.get(&part, [&] { return std::make_unique<PartProbes>(assignment_, part); });
}

const Artifacts* Prober::reference_for(const Part& part, const Artifact& solution,
                                       Language preferred) {
  if (solution.failure || probes_of(part).space.entries().empty()) {
    return nullptr;
  }
  const Artifacts* found = reference_.artifacts(*solution.exercise, preferred);
  for (const Language language : solution.exercise->languages()) {
    found = found != nullptr ? found : reference_.artifacts(*solution.exercise, language);
  }
  return found;
}

std::optional<Counterexample> Prober::shrink(const PartOutcomes& outcomes,
                                             const Artifacts& artifacts) {
  const Part& part = *outcomes.part;
  if (std::ranges::none_of(outcomes.checks, is_worth_shrinking) || !reference_.is_at_hand()) {
    return std::nullopt;
  }
  try {
    // Prefer the reference in the solution's own language, whose tools are known to be installed.
    const Artifact& solution = *artifacts.at(part.exercise);
    const Artifacts* reference =
        reference_for(part, solution, solution.language.value_or(Language()));
    if (reference == nullptr) {
      return std::nullopt;
    }
    PartProbes& probes = probes_of(part);
    Search search(probes, artifacts, *reference, tools_);
    auto found = search.from(failed_inputs(outcomes, probes.space));
    if (!found && part.recipe) {  // Without a recipe, a drawn input may not be a valid one.
      const std::span drawn = probes.drawn();
      found = search.from(drawn.first(std::min(drawn.size(), max_starting_tries)));
    }
    return found;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<Counterexample> Prober::distinguish(const Part& part, const Artifacts& artifacts) {
  const Artifacts* reference = reference_for(part, *artifacts.at(part.exercise), Language());
  if (reference == nullptr) {
    return std::nullopt;
  }
  PartProbes& probes = probes_of(part);
  return Search(probes, artifacts, *reference, tools_).from(probes.drawn());
}

bool Prober::agrees(const Part& part, const Artifacts& artifacts) {
  const Artifact& solution = *artifacts.at(part.exercise);
  for (const Language language : solution.exercise->languages()) {
    if (const Artifacts* reference = reference_.artifacts(*solution.exercise, language)) {
      return solution.kind->agrees({tools_, artifacts}, part, *reference->at(part.exercise)) &&
             !distinguish(part, artifacts);
    }
  }
  return true;
}

}  // namespace grader::probing
