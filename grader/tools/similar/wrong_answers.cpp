#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "grader/feedback/check_facts.hpp"
#include "grader/store/folder.hpp"
#include "grader/tools/similar/findings.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

constexpr std::size_t max_answers_shown = 4;

/// Each failed check, with the hash of that check and its answer.
using Answers = std::vector<std::pair<std::size_t, CheckEvidence>>;

/// A run that is missing or damaged has no answers.
Answers answers_of(const Work& work, const std::set<std::string>& parts, const RunStore& runs) {
  Answers answers;
  const auto run = work.run.empty() ? std::nullopt : runs.find_run(work.run);
  for (std::size_t i = 0; run && i < run->evidence.parts.size(); ++i) {
    const PartEvidence& part = run->evidence.parts[i];
    for (const CheckEvidence& check : part.checks) {
      if (const auto& failure = check.failure;
          failure && was_run(check) && !failure->stopped && !failure->failed_step &&
          !trim(failure->got).empty() && parts.contains(part.name)) {
        const auto sides = failure->sides.value_or(Attempt::Sides());
        answers.emplace_back(
            std::hash<std::string>()(join({check.id, failure->got, sides.left, sides.right}, "\n")),
            check);
      }
    }
  }
  return answers;
}

}  // namespace

void add_wrong_answers(ExerciseFindings& found, const FindingOptions& options) {
  const Corpus& corpus = *found.corpus;
  const ResultsFolder folder(options.results, {});
  const Ledger ledger = folder.ledger();
  std::set<std::string> parts;
  std::set<std::string> failing_runs;
  for (std::size_t i = 0; i < ledger.parts.size(); ++i) {
    if (corpus.exercise.empty() || ledger.parts[i].exercise == corpus.exercise) {
      parts.insert(ledger.parts[i].name);
      for (const LedgerEntry& entry : ledger.students) {
        if (entry.run && entry.run->tallies.at(i).verdict != Verdict::passed) {
          failing_runs.insert(entry.run->key);
        }
      }
    }
  }
  const std::size_t students = corpus.students();
  std::map<std::size_t, std::size_t> givers;  // By hash.
  std::mutex mutex;
  parallel_for(students, options.jobs, [&](std::size_t work) {
    if (failing_runs.contains(corpus.works[work].run)) {
      const Answers answers = answers_of(corpus.works[work], parts, folder.runs());
      const std::scoped_lock lock(mutex);
      for (const auto& [hash, check] : answers) {
        ++givers[hash];
      }
    }
  });
  const std::size_t max_givers =
      std::max(std::clamp<std::size_t>(students / 4, 2, 4), students / 20);
  for (ListedPair& pair : found.listed) {
    const Answers theirs = answers_of(corpus.works[pair.b], parts, folder.runs());
    std::multimap<std::pair<std::size_t, bool>, CheckEvidence> shared;  // By givers, public first.
    for (const auto& [hash, check] :
         theirs.empty() ? theirs : answers_of(corpus.works[pair.a], parts, folder.runs())) {
      if (givers.contains(hash) && givers[hash] <= max_givers &&
          std::ranges::count(theirs, hash, &Answers::value_type::first) > 0) {
        shared.emplace(std::pair(givers[hash], check.step.hidden), check);
      }
    }
    pair.answer_count = shared.size();
    for (auto each = shared.begin();
         each != shared.end() && pair.answers.size() < max_answers_shown; ++each) {
      pair.answers.push_back({each->second, each->first.first});
    }
  }
}

}  // namespace grader::similar
