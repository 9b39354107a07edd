#include "grader/judge/printing.hpp"

#include "grader/assignment/showing.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

void judge_printed_answers(PartOutcomes& part, Language language, const Assignment& assignment,
                           const ReferenceReturns& reference_returns) {
  const Exercise& exercise = *assignment.find_exercise(part.part->exercise);
  for (Outcome& outcome : part.checks) {
    const Step& check = *outcome.check;
    if (outcome.verdict() != Verdict::passed || !part.printing.as_answer.contains(&check)) {
      continue;
    }
    const Showing showing = showing_of(check, exercise);
    if (showing.is_void() &&
        !language->runs_doctests) {  // C++ is told to print a result that has no C++ type.
      continue;
    }
    const auto by_reference = reference_returns(*part.part, check);
    if (by_reference ? *by_reference : is_known_to_return(check, assignment)) {
      const std::string& name = showing.calls.empty() ? part.part->name : showing.calls[0]->name;
      outcome.attempt.stopped = names_exception(check.want)
                                    ? Message{"hint.no_exception"}
                                    : Message{"hint.printed", {{"name", name}}};
      outcome.attempt.verdict = Verdict::wrong_answer;
      outcome.attempt.got = check.want;
    }
  }
}

/// Fails checks that expect no output but got some: code that prints its answers is not debugging.
void judge_broken_silence(PartOutcomes& part) {
  for (Outcome& outcome : part.checks) {
    if (outcome.verdict() == Verdict::passed && outcome.check->want.empty() &&
        part.printing.ignored.contains(outcome.check)) {
      outcome.attempt.stop({Verdict::wrong_answer, {"hint.not_silent"}});
    }
  }
}

}  // namespace

void judge_printing(SubmissionOutcomes& outcomes, const Assignment& assignment,
                    const ReferenceReturns& reference_returns) {
  for (ExerciseOutcome& exercise : outcomes.exercises) {
    std::vector<std::string> noisy;
    for (PartOutcomes& part : outcomes.parts) {
      if (part.part->exercise != exercise.exercise->name) {
        continue;
      }
      if (!part.printing.as_answer.empty()) {
        judge_printed_answers(part, exercise.language.value_or(Language()), assignment,
                              reference_returns);
        judge_broken_silence(part);
      } else if (!part.printing.ignored.empty()) {
        noisy.push_back(part.part->name);
      }
    }
    if (!noisy.empty()) {
      exercise.notes.push_back({"hint.ignored_print", {{"parts", join(noisy, ", ")}}});
    }
  }
}

}  // namespace grader
