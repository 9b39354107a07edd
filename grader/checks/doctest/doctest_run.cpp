#include "grader/checks/doctest/doctest_run.hpp"

#include <algorithm>
#include <span>

#include "grader/checks/doctest/explanations.hpp"
#include "grader/checks/doctest/modules.hpp"
#include "grader/checks/doctest/python_session.hpp"
#include "grader/checks/doctest/verdicts.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/run/hints.hpp"
#include "grader/run/sequence.hpp"

namespace grader::python {
namespace {

/// What all of a part's cases share.
struct DoctestPart {
  const Part* part;
  bool is_wanted;
  Evidence evidence;
  TimeoutBudget timeouts;
  std::map<const Step*, Attempt> decided;
  std::set<const Step*> run_apart;  ///< The steps that ran separately, with stand-ins.
};

/// The cases of one case file.
using CaseFile = std::span<const Case>;

class DoctestRun {
 public:
  DoctestRun(const RunContext& context, const std::vector<const Part*>& wanted,
             SubmissionOutcomes& outcomes)
      : context_(context), harness_(context.tools.get<Harness>()), outcomes_(outcomes) {
    for (const Part& part : context.assignment.parts) {
      if (is_python(part.exercise) && !part.manual) {
        states_.emplace(part.name, DoctestPart{&part,
                                               std::ranges::count(wanted, &part) > 0,
                                               {.language = *context.artifact_of(part).language}});
      }
    }
  }

  void run() {
    const auto& cases = context_.assignment.cases;
    for (auto first = cases.begin(); first != cases.end();) {
      const auto last = std::find_if(first, cases.end(),
                                     [&](const Case& each) { return each.file != first->file; });
      if (!is_over_) {
        run_file({first, last});
      }
      first = last;
    }
    for (const Part& part : context_.assignment.parts) {
      if (DoctestPart* state = state_of(part.name); state != nullptr && state->is_wanted) {
        outcomes_.of(part) = outcomes_of(*state);
      }
    }
    for (const auto& trouble : set_aside_) {
      const auto owner =
          std::ranges::find_if(outcomes_.exercises, [&](const ExerciseOutcome& each) {
            return std::ranges::count(each.sources, trouble.file, &SourceFile::name) > 0;
          });
      if (owner != outcomes_.exercises.end()) {
        owner->notes.push_back(set_aside_note(trouble, context_.artifacts));
      }
    }
  }

 private:
  bool is_python(const std::string& exercise) const {
    return is_module(*context_.artifacts.at(exercise));
  }

  DoctestPart* state_of(const std::string& part) {
    const auto found = states_.find(part);
    return found == states_.end() ? nullptr : &found->second;
  }

  /// The part's checks in a case that are still to be decided.
  Indices open_checks(const Case& where, const DoctestPart& state) const {
    Indices found;
    for (const Step& step : where.steps) {
      if (context_.counts(step, *state.part) && !state.decided.contains(&step)) {
        found.insert(index_of(where, step));
      }
    }
    return found;
  }

  bool has_wanted_checks(CaseFile file) const {
    return std::ranges::any_of(states_, [&](const auto& entry) {
      return entry.second.is_wanted && std::ranges::any_of(file, [&](const Case& each) {
               return !open_checks(each, entry.second).empty();
             });
    });
  }

  void run_file(CaseFile file) {
    if (!has_wanted_checks(file)) {
      return;
    }
    for (auto& [name, state] : states_) {
      for (const Case& each : file) {
        run_apart(each, state);
      }
    }
    const bool may_be_pardoned = !failed_checks(file).empty();
    if (context_.recordings == nullptr && (has_wanted_checks(file) || may_be_pardoned) &&
        run_whole(file)) {
      // The whole file passes without stand-ins, so failures with them are pardoned. The student's
      // functions may share a representation that differs from the reference's.
      for (auto [step, attempt] : failed_checks(file)) {
        *attempt = {.step = step};
      }
    }
  }

  std::vector<std::pair<const Step*, Attempt*>> failed_checks(CaseFile file) {
    std::vector<std::pair<const Step*, Attempt*>> found;
    for (const Case& where : file) {
      for (const Step& step : where.steps) {
        DoctestPart* state = state_of(step.part);
        if (state != nullptr && state->decided.contains(&step) &&
            state->decided.at(&step).verdict != Verdict::passed) {
          found.emplace_back(&step, &state->decided.at(&step));
        }
      }
    }
    return found;
  }

  void run_apart(const Case& where, DoctestPart& state) {
    const Part& part = *state.part;
    StandIns stand_ins(context_.assignment, part, context_.recordings);
    Indices checks = open_checks(where, state);
    // Skip checks that only a teacher's tag gave to the part: they could pass on stand-ins alone.
    std::erase_if(checks, [&](std::size_t each) { return own_calls(where, each, part).empty(); });
    Indices steps = steps_to_run(where, checks, part);
    if (std::ranges::none_of(
            steps, [&](std::size_t each) { return stand_ins.bear_on(where.steps[each]); })) {
      return;
    }
    // Add the steps of no part. Dependencies omit imports and what the importer evaluated for C++.
    for (std::size_t index = 0; index < *checks.rbegin(); ++index) {
      if (where.steps[index].part.empty()) {
        steps.insert(index);
      }
    }

    const SessionPlan plan = plan_for({&where, 1}, {&part}, &stand_ins, [&](const Step& step) {
      return Client{&part, step.part.empty() ? nullptr : &state.evidence};
    });
    Sequence sequence(context_.tools.gate(), [&] { return std::make_unique<PythonSession>(plan); });
    for (const std::size_t index : steps) {
      const Step& step = where.steps[index];
      if (!step.is_skipped() && !stand_ins.is_anothers_error(step)) {
        state.evidence.now = {&step};
        state.run_apart.insert(&step);
        keep(sequence, sequence.run(where, step, state.timeouts));
      }
    }
    for (const std::size_t index : checks) {
      state.decided.emplace(&where.steps[index],
                            deciding_attempt(context_.artifacts, where, index, part, sequence));
    }
  }

  /// Runs the file's examples in order in one process. Returns whether every one ran and passed.
  bool run_whole(CaseFile file) {
    std::vector<const Part*> parts;
    for (const auto& [name, state] : states_) {
      if (std::ranges::any_of(file, [&, &state = state](const Case& each) {
            return !open_checks(each, state).empty();
          })) {
        parts.push_back(state.part);
      }
    }
    const SessionPlan plan = plan_for(file, parts, nullptr, [&](const Step& step) {
      DoctestPart* state = state_of(step.part);
      const bool is_evidence = state != nullptr && !state->run_apart.contains(&step);
      return Client{state == nullptr ? nullptr : state->part,
                    is_evidence ? &state->evidence : nullptr};
    });
    Sequence sequence(context_.tools.gate(), [&] { return std::make_unique<PythonSession>(plan); });
    timeouts_of_repeats_.clear();
    for (const Case& where : file) {
      std::size_t reached = is_over_ ? 0 : where.steps.size();
      for (const std::size_t index : public_steps(where)) {
        const Step& step = where.steps[index];
        if (!is_over_) {
          run_in_turn(sequence, where, step);
          is_over_ = ends_screening(step) && sequence.failed().contains(&step);
          reached = is_over_ ? index + 1 : reached;
        }
      }
      for (auto& [name, state] : states_) {
        for (const std::size_t index : open_checks(where, state)) {
          if (index < reached) {
            state.decided.emplace(
                &where.steps[index],
                deciding_attempt(context_.artifacts, where, index, *state.part, sequence));
          }
        }
      }
    }
    return sequence.failed().empty();
  }

  void run_in_turn(Sequence& sequence, const Case& where, const Step& step) {
    DoctestPart* state = state_of(step.part);
    if (step.is_skipped() || (state == nullptr && !step.part.empty() && !may_run(step))) {
      return;
    }
    if (state != nullptr && state->run_apart.contains(&step)) {
      // The step is repeated only for its effect on later steps, so its part may overrun only once.
      TimeoutBudget& timeouts = timeouts_of_repeats_[state];
      if (!state->timeouts.has_overrun() && !timeouts.has_overrun()) {
        keep(sequence, sequence.run(where, step, timeouts));
      } else {
        sequence.failed().emplace(
            &step,
            Attempt{.step = &step, .verdict = Verdict::time_limit, .stopped = {{"limit.part"}}});
      }
      return;
    }
    if (state != nullptr) {
      state->evidence.now = {&step};
    }
    const Attempt attempt =
        sequence.run(where, step, state == nullptr ? timeouts_of_rest_ : state->timeouts);
    keep(sequence, attempt);
    if (attempt.verdict != Verdict::passed && !step.is_check && is_students_concern(attempt)) {
      outcomes_.failed_examples.push_back({&where, &step, attempt});
    }
  }

  bool ends_screening(const Step& step) {
    const DoctestPart* state = state_of(step.part);
    return context_.screening != nullptr && state != nullptr && state->is_wanted &&
           context_.counts(step, *state->part);
  }

  /// Whether to run a step of a part that is not judged here. It may build another part's input.
  bool may_run(const Step& step) const {
    return !step.is_check || is_python(context_.assignment.find_part(step.part)->exercise);
  }

  /// Whether to report a failed example. If an exercise is not in Python, its examples always fail.
  bool is_students_concern(const Attempt& attempt) {
    return state_of(attempt.step->part) != nullptr ||
           std::ranges::all_of(context_.artifacts,
                               [&](const auto& each) { return is_python(each.first); });
  }

  /// The case's steps. With `public_only`, hidden steps that no other step needs are left out,
  /// and so are the checks that a screening does not ask for.
  Indices public_steps(const Case& where) const {
    Indices found;
    for (const Step& step : where.steps) {
      const bool is_screened_out = context_.screening != nullptr && step.is_check &&
                                   !context_.screening->checks.empty() &&
                                   !context_.screening->checks.contains(&step);
      if ((!context_.tools.options().public_only || !step.hidden) && !is_screened_out) {
        found.insert(index_of(where, step));
      }
    }
    return closure(where, found);
  }

  static void keep(Sequence& sequence, const Attempt& attempt) {
    if (attempt.verdict != Verdict::passed) {
      sequence.failed().emplace(attempt.step, attempt);
    }
  }

  SessionPlan plan_for(CaseFile file, std::vector<const Part*> parts, StandIns* stand_ins,
                       std::function<Client(const Step&)> client_of) {
    request::Setup setup{.parts = std::move(parts)};
    for (const std::string& library : context_.assignment.libraries()) {
      if (std::ranges::count(harness_.interpreter().missing(), library) == 0 &&
          uses(file, library)) {
        setup.libraries.push_back(library);
      }
    }
    if (stand_ins != nullptr) {
      setup.stand_ins = stand_ins->functions();
    }
    SessionPlan plan{context_,  harness_,  std::move(setup), std::move(client_of),
                     stand_ins, set_aside_};
    if (harness_.takes_shortcuts()) {
      plan.cases = file;
      plan.spare = &spare_;
    }
    return plan;
  }

  bool uses(CaseFile file, const std::string& library) const {
    const Assignment& assignment = context_.assignment;
    const auto is_needed_by = [&](const Step& step) {
      const Part* part = assignment.find_part(step.part);
      return step.source.find(library) != std::string::npos ||
             (part != nullptr && is_python(part->exercise) &&
              std::ranges::count(assignment.find_exercise(part->exercise)->libraries, library) > 0);
    };
    return std::ranges::any_of(
        file, [&](const Case& each) { return std::ranges::any_of(each.steps, is_needed_by); });
  }

  PartOutcomes outcomes_of(DoctestPart& state) const {
    PartOutcomes outcomes{state.part};
    for (const Case& where : context_.assignment.cases) {
      for (const Step& step : where.steps) {
        state.evidence.place(step, outcomes.checks.size());
        if (const auto found = state.decided.find(&step); found != state.decided.end()) {
          outcomes.checks.push_back({&where, &step, found->second});
        }
      }
    }
    const Exercise& exercise = *context_.artifact_of(*state.part).exercise;
    outcomes.findings = judge_rules(outcomes, exercise, state.evidence);
    add_hints(outcomes, exercise, state.evidence);
    outcomes.printing = state.evidence.printing;
    return outcomes;
  }

  const RunContext& context_;
  const Harness& harness_;
  std::map<std::string, DoctestPart> states_;
  TimeoutBudget timeouts_of_rest_;  ///< For the steps that belong to no part.
  std::map<const DoctestPart*, TimeoutBudget> timeouts_of_repeats_;
  std::vector<reply::Trouble> set_aside_;
  bool is_over_ = false;  ///< A screening has met its first failure.
  Spare spare_;
  SubmissionOutcomes& outcomes_;
};

}  // namespace

void run_doctests(const RunContext& context, const std::vector<const Part*>& parts,
                  SubmissionOutcomes& outcomes) {
  DoctestRun(context, parts, outcomes).run();
}

}  // namespace grader::python
