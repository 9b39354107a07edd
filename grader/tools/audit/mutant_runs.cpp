#include "grader/tools/audit/mutant_runs.hpp"

#include <algorithm>

#include "grader/feedback/progress.hpp"
#include "grader/lang/support.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/memo.hpp"
#include "grader/util/parallel.hpp"

namespace grader::audit {
namespace {

/// Whether the part loses marks. Pending checks are ignored, since the teacher may pass them.
bool loses_marks(PartOutcomes outcomes) {
  std::erase_if(outcomes.checks,
                [](const Outcome& each) { return each.verdict() == Verdict::pending; });
  const auto has_weight = [](const Outcome& each) { return each.check->weight != Decimal{}; };
  return std::ranges::any_of(outcomes.checks, has_weight) && tally(outcomes).share < Fraction(1, 1);
}

class MutantRunner {
 public:
  MutantRunner(const Assignment& assignment, const Solution& reference,
               const Judge::Options& options)
      : assignment_(assignment), reference_(reference), judge_(assignment, options) {}

  void run(MutantResult& result) {
    const Solution solution = result.applied_to(reference_);
    const Submission submission = solution.as_submission(assignment_);
    if (!survives(result, submission) || is_told_apart(result, submission)) {
      return;
    }
    if (result.equivalent) {
      result.status = MutantStatus::declared_equivalent;
    } else if (std::ranges::all_of(result.parts, [&](const std::string& part) {
                 return compiles_like_reference(solution, exercise_of(part));
               })) {
      result.status = MutantStatus::same_code;
    }
  }

 private:
  const Exercise& exercise_of(const std::string& part) const {
    return assignment_.exercise_of(*assignment_.find_part(part));
  }

  /// Grades the mutant's own parts one by one, then the others, whose checks may call it for input.
  bool survives(MutantResult& result, const Submission& submission) {
    std::vector<Judge::PartNames> rounds;
    for (const std::string& part : result.parts) {
      rounds.push_back({part});
    }
    Judge::PartNames rest;
    for (const Part& part : assignment_.parts) {
      if (is_marked(part) && reference_.find(part.exercise) != nullptr &&
          std::ranges::count(result.parts, part.name) == 0 && may_call(part, result)) {
        rest.insert(part.name);
      }
    }
    if (!rest.empty()) {
      rounds.push_back(rest);
    }
    const Exercise& exercise = exercise_of(result.parts.front());
    if (judge_.build(submission.kept.at(exercise.name).front().content, exercise)->failure) {
      result.status = MutantStatus::uncompilable;
      return false;
    }
    for (const Judge::PartNames& round : rounds) {
      for (const PartOutcomes& outcomes : judge_.judge(submission, round).parts) {
        if (loses_marks(outcomes)) {
          result.status = MutantStatus::caught;
          result.part = outcomes.part->name;
          return false;
        }
      }
    }
    return true;
  }

  /// Whether a part is in the mutant's exercise, or has checks in a case that calls into it.
  bool may_call(const Part& part, const MutantResult& result) const {
    const std::string& exercise = exercise_of(result.parts.front()).name;
    const auto calls_it = [&](const Step& step) { return step.calls_into(exercise); };
    return part.exercise == exercise ||
           std::ranges::any_of(assignment_.cases, [&](const Case& each) {
             return std::ranges::count(each.steps, part.name, &Step::part) > 0 &&
                    std::ranges::any_of(each.steps, calls_it);
           });
  }

  /// Equal optimised object code proves that the mutant is equivalent. A difference proves nothing.
  bool compiles_like_reference(const Solution& mutant, const Exercise& exercise) {
    const submitted::Source& original = *reference_.find(exercise.name);
    const auto code_of = [&](const submitted::Source& source) {
      return original.language.support().object_code(source, original, exercise, judge_.tools());
    };
    const std::string& code = object_code_.get(exercise.name, [&] { return code_of(original); });
    return !code.empty() && code == code_of(*mutant.find(exercise.name));
  }

  bool is_told_apart(MutantResult& result, const Submission& submission) {
    for (const std::string& part : result.parts) {
      result.input = judge_.distinguish(submission, *assignment_.find_part(part));
      if (result.input) {
        result.part = part;
        return true;
      }
    }
    return false;
  }

  const Assignment& assignment_;
  const Solution& reference_;
  Judge judge_;
  Memo<std::string, std::string> object_code_;  ///< The reference's code hash, by exercise.
};

}  // namespace

Solution MutantResult::applied_to(const Solution& reference) const {
  Solution mutated = reference;
  std::optional<std::string> text;  // The same for all the exercises that share the file.
  for (auto& [exercise, source] : mutated.sources) {
    const auto file = std::ranges::find(source.files, mutant.signature.file, &SourceFile::name);
    if (file != source.files.end()) {
      if (!text) {
        text = mutant.edit.applied_to(file->text);
      }
      file->text = *text;
      source.sha256 = sha256(source.files.front().text);
    }
  }
  return mutated;
}

void run_mutants(std::vector<MutantResult>& results, Assignment assignment,
                 const Solution& reference, Judge::Options options, std::size_t jobs) {
  if (results.empty()) {
    return;
  }
  assignment.partial_compile = false;
  options.until_failure = true;
  MutantRunner runner(assignment, reference, options);
  Progress progress(results.size());
  parallel_for(results.size(), jobs, [&](std::size_t index) {
    runner.run(results[index]);
    progress.advance();
  });
}

}  // namespace grader::audit
