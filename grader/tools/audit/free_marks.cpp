#include "grader/tools/audit/free_marks.hpp"

#include <algorithm>

#include "grader/lang/support.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/util/hash.hpp"

namespace grader::audit {
namespace {

/// Looks for the stubs that earn the most in one part.
class StubSearch {
 public:
  StubSearch(const Assignment& assignment, const Solution& reference, Judge& judge,
             const Part& part)
      : assignment_(assignment),
        reference_(reference),
        judge_(judge),
        part_(part),
        exercise_(assignment.exercise_of(part)),
        source_(reference.find(part.exercise)) {}

  std::optional<FreeMarks> run(bool public_only) {
    StepList checks = assignment_.checks_of(part_);
    std::erase_if(checks, [&](const Step& check) {
      return !check.checks(part_, language()) || (public_only && check.hidden);
    });
    if (checks.empty() || (!exercise_.is_whole_program && source_ == nullptr)) {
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
    if (exercise_.is_whole_program) {
      improve("", stubs_for_program(checks));
    } else if (found_.is_built && !found_.is_rightly_constant) {
      for (const Declaration* declared : functions_of(part_, exercise_)) {
        improve(declared->full_name(), stubs_for(*declared, checks));
      }
    }
    return found_;
  }

 private:
  Language language() const {
    if (source_ != nullptr) {
      return source_->language;
    }
    const auto& allowed = exercise_.allowed_languages;
    return allowed.empty() ? Language() : allowed.front();
  }

  bool is_rightly_constant() const {
    const auto functions = functions_of(part_, exercise_);
    const auto takes_nothing = [&](const Declaration* declared) {
      return declared->owner.empty() && declared->parameters.empty() &&
             exercise_.signatures(declared->name).size() == 1;
    };
    return !functions.empty() && std::ranges::all_of(functions, takes_nothing) &&
           source_->language.support().has_fixed_answers(part_, source_->files);
  }

  submitted::Source stub_source(const Stubs& stubs) const {
    submitted::Source source{language()};
    const LanguageSupport& support = source.language.support();
    if (exercise_.is_whole_program) {
      source.files = {{exercise_.file_name(source.language),
                       support.stub_program(stubs.empty() ? Stub{} : stubs.at(""))}};
    } else {
      source.files = source_->files;
      support.stub_functions(source.files, part_, exercise_, stubs, keep_constructors_);
    }
    source.sha256 = sha256(source.files.front().text);
    return source;
  }

  /// The share of the part that the stubs earn. Returns nothing if they do not compile.
  std::optional<Fraction> share_of(const Stubs& stubs) {
    Solution stub = reference_;
    stub.sources[exercise_.name] = stub_source(stubs);
    PartOutcomes outcomes =
        judge_.judge(stub.as_submission(assignment_), {part_.name}).parts.front();
    const auto& checks = outcomes.checks;
    const auto errors = std::ranges::count(checks, Verdict::compile_error, &Outcome::verdict);
    if (errors == std::ssize(checks) || (errors > 0 && stubs.empty() && !keep_constructors_)) {
      return std::nullopt;
    }
    outcomes.findings.clear();
    return tally(outcomes).share;
  }

  /// Tries each candidate stub for `function`, along with the best stubs of earlier functions.
  void improve(const std::string& function, const std::vector<Stub>& candidates) {
    Stubs tried = found_.best_stubs;
    for (const Stub& candidate : candidates) {
      tried[function] = candidate;
      if (const auto share = share_of(tried); share && found_.best < *share) {
        found_.best = *share;
        found_.best_stubs = tried;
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
  return is_marked(part) ? StubSearch(assignment, reference, judge, part).run(public_only)
                         : std::nullopt;
}

}  // namespace grader::audit
