#include "grader/audit/free_marks.hpp"

#include <algorithm>

#include "grader/assignment/whole_program.hpp"
#include "grader/audit/reach.hpp"
#include "grader/audit/stub_solution.hpp"
#include "grader/scoring/mark.hpp"

namespace grader::audit {
namespace {

/// Looks for the shortcuts that earn the most in one part.
class Search {
 public:
  Search(const Assignment& assignment, const Solution& reference, Judge& judge, const Part& part)
      : assignment_(assignment),
        reference_(reference),
        judge_(judge),
        part_(part),
        exercise_(*assignment.find_exercise(part.exercise)),
        source_(reference.find(part.exercise)) {}

  std::optional<FreeMarks> run(bool public_only) {
    const auto checks = own_checks(public_only);
    if (checks.empty() || (!exercise_.program && source_ == nullptr)) {
      return std::nullopt;
    }
    auto idle = share_of({});
    if (!idle) {
      keep_constructors_ = true;
      idle = share_of({});
    }
    found_.is_built = idle.has_value();
    found_.best = found_.for_nothing = idle.value_or(Fraction());
    found_.is_rightly_constant = is_rightly_constant();
    if (exercise_.program) {
      improve("", shortcuts_for_program(checks));
    } else if (found_.is_built && !found_.is_rightly_constant) {
      for (const Declaration* declared : functions_of(part_, exercise_)) {
        improve(declared->full_name(), shortcuts_for(*declared, checks));
      }
    }
    return found_;
  }

 private:
  Language language() const {
    if (source_ != nullptr) {
      return source_->language;
    }
    const auto& allowed = exercise_.program ? exercise_.program->languages : exercise_.languages();
    return allowed.empty() ? Language::cpp : allowed.front();
  }

  std::vector<const Step*> own_checks(bool public_only) const {
    std::vector<const Step*> checks;
    for (const Case& each : assignment_.cases) {
      for (const Step& step : each.steps) {
        if (step.checks(part_, language()) && !(public_only && step.hidden)) {
          checks.push_back(&step);
        }
      }
    }
    return checks;
  }

  bool is_rightly_constant() const {
    const auto functions = functions_of(part_, exercise_);
    const auto takes_nothing = [&](const Declaration* declared) {
      return declared->owner.empty() && declared->parameters.empty() &&
             exercise_.signatures(declared->name).size() == 1;
    };
    return !functions.empty() && std::ranges::all_of(functions, takes_nothing) &&
           has_fixed_answers(part_, *source_);
  }

  /// Nothing if the solution does not compile.
  std::optional<Fraction> share_of(const Shortcuts& shortcuts) {
    Solution stub = reference_;
    stub.sources[exercise_.name] =
        exercise_.program
            ? stub_program(exercise_, language(), shortcuts.empty() ? Shortcut{} : shortcuts.at(""))
            : stub_solution(*source_, part_, exercise_, shortcuts, keep_constructors_);
    PartOutcomes outcomes =
        judge_.judge(stub.as_submission(assignment_), {part_.name}).parts.front();
    const auto& checks = outcomes.checks;
    const auto errors = std::ranges::count(checks, Verdict::compile_error, &Outcome::verdict);
    if (errors == std::ssize(checks) || (errors > 0 && shortcuts.empty() && !keep_constructors_)) {
      return std::nullopt;
    }
    outcomes.findings.clear();
    return tally(outcomes).share;
  }

  /// One function at a time, keeping what was best for those before it.
  void improve(const std::string& function, const std::vector<Shortcut>& candidates) {
    Shortcuts tried = found_.best_shortcuts;
    for (const Shortcut& candidate : candidates) {
      tried[function] = candidate;
      if (const auto share = share_of(tried); share && found_.best < *share) {
        found_.best = *share;
        found_.best_shortcuts = tried;
      }
    }
  }

  const Assignment& assignment_;
  const Solution& reference_;
  Judge& judge_;
  const Part& part_;
  const Exercise& exercise_;
  const submitted::Source* source_;
  bool keep_constructors_ = false;
  FreeMarks found_{&part_};
};

}  // namespace

std::optional<FreeMarks> find_free_marks(const Assignment& assignment, const Solution& reference,
                                         Judge& judge, const Part& part, bool public_only) {
  return is_marked(part) ? Search(assignment, reference, judge, part).run(public_only)
                         : std::nullopt;
}

}  // namespace grader::audit
