#include "grader/judge/languages.hpp"

#include <algorithm>

namespace grader {
namespace {

bool is_flawless(const PartOutcomes& part) {
  return !part.checks.empty() && part.findings.empty() &&
         std::ranges::all_of(part.checks,
                             [](const Outcome& each) { return each.verdict() == Verdict::passed; });
}

bool fare_alike(const PartOutcomes& a, const PartOutcomes& b) {
  const auto same_check = [](const Outcome& x, const Outcome& y) {
    return x.check == y.check &&
           (x.verdict() == Verdict::passed) == (y.verdict() == Verdict::passed);
  };
  const auto same_finding = [](const Finding& x, const Finding& y) {
    return x.rule == y.rule && x.verdict == y.verdict;
  };
  return (is_flawless(a) && is_flawless(b)) ||
         (std::ranges::equal(a.checks, b.checks, same_check) &&
          std::ranges::equal(a.findings, b.findings, same_finding));
}

void absorb(SubmissionOutcomes& kept, const SubmissionOutcomes& other) {
  for (std::size_t i = 0; i < kept.exercises.size(); ++i) {
    ExerciseOutcome& exercise = kept.exercises[i];
    if (exercise.file == other.exercises[i].file) {
      continue;
    }
    const std::map<std::string, std::string> files = {{"file", exercise.file},
                                                      {"other", other.exercises[i].file}};
    bool all_alike = true;
    for (std::size_t j = 0; j < kept.parts.size(); ++j) {
      PartOutcomes& part = kept.parts[j];
      if (part.part->exercise != exercise.exercise->name || fare_alike(part, other.parts[j])) {
        continue;
      }
      all_alike = false;
      part.findings.clear();
      for (Outcome& outcome : part.checks) {
        outcome.attempt = {.step = outcome.check};
        outcome.attempt.stop({Verdict::pending, {"languages.differ", files}});
      }
    }
    const auto& sources = other.exercises[i].sources;
    exercise.sources.insert(exercise.sources.end(), sources.begin(), sources.end());
    if (all_alike) {
      exercise.notes.push_back({"languages.agree", files});
    }
  }
  kept.compiler = std::max(kept.compiler, other.compiler);
  kept.interpreter = std::max(kept.interpreter, other.interpreter);
}

}  // namespace

SubmissionOutcomes reconcile(std::vector<SubmissionOutcomes> versions) {
  for (std::size_t i = 1; i < versions.size(); ++i) {
    absorb(versions.front(), versions[i]);
  }
  return std::move(versions.front());
}

}  // namespace grader
