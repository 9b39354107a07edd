#include "grader/tools/similar/wrong_answers.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "grader/feedback/check_facts.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {

WrongAnswers::WrongAnswers(const Corpus& corpus, const Ledger& ledger, const RunStore& runs,
                           std::size_t jobs)
    : runs_(runs) {
  std::set<std::string> failing;
  for (std::size_t i = 0; i < ledger.parts.size(); ++i) {
    if (corpus.exercise.empty() || ledger.parts[i].exercise == corpus.exercise) {
      parts_.push_back(ledger.parts[i].name);
      for (const LedgerEntry& entry : ledger.students) {
        if (entry.run && entry.run->tallies.at(i).verdict != Verdict::passed) {
          failing.insert(entry.run->key);
        }
      }
    }
  }
  const std::size_t students = corpus.students();
  max_givers_ = std::max(std::clamp<std::size_t>(students / 4, 2, 4), students / 20);
  std::mutex mutex;
  parallel_for(students, jobs, [&](std::size_t work) {
    if (failing.contains(corpus.works[work].run)) {
      const auto answers = answers_of(corpus.works[work]);
      const std::scoped_lock lock(mutex);
      for (const auto& [hash, check] : answers) {
        ++givers_[hash];
      }
    }
  });
}

std::vector<std::pair<std::size_t, CheckEvidence>> WrongAnswers::answers_of(
    const Work& work) const {
  std::vector<std::pair<std::size_t, CheckEvidence>> answers;
  const auto run = work.run.empty() ? std::nullopt : runs_.find_run(work.run);
  for (std::size_t i = 0; run && i < run->evidence.parts.size(); ++i) {
    const PartEvidence& part = run->evidence.parts[i];
    for (const CheckEvidence& check : part.checks) {
      if (const auto& failure = check.failure;
          failure && was_run(check) && !failure->stopped && !failure->failed_step &&
          !trim(failure->got).empty() && std::ranges::count(parts_, part.name) > 0) {
        const auto sides = failure->sides.value_or(Attempt::Sides());
        answers.emplace_back(
            std::hash<std::string>()(join({check.id, failure->got, sides.left, sides.right}, "\n")),
            check);
      }
    }
  }
  return answers;
}

std::vector<SharedAnswer> WrongAnswers::shared_by(const Work& a, const Work& b) const {
  std::set<std::size_t> theirs;
  for (const auto& [hash, check] : answers_of(b)) {
    theirs.insert(hash);
  }
  std::vector<SharedAnswer> shared;
  for (const auto& [hash, check] : theirs.empty() ? decltype(answers_of(a))() : answers_of(a)) {
    if (const auto givers = givers_.find(hash);
        theirs.contains(hash) && givers != givers_.end() && givers->second <= max_givers_) {
      shared.push_back({check, givers->second});
    }
  }
  std::ranges::stable_sort(shared, {}, [](const SharedAnswer& answer) {
    return std::pair(answer.givers, answer.check.step.hidden);
  });
  return shared;
}

}  // namespace grader::similar
