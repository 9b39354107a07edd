#include "grader/tools/selfcheck/passable.hpp"

#include <algorithm>

#include "grader/judge/recording.hpp"
#include "grader/util/errors.hpp"

namespace grader::selfcheck {
namespace {

std::vector<Outcome> failures_of(const Submission& reference, const Assignment& assignment,
                                 Judge::Options options) {
  options.public_only = true;
  options.explain_crashes = false;
  std::vector<Outcome> failures;
  for (const auto& version : Judge(assignment, std::move(options)).judge_each(reference)) {
    for (const PartOutcomes& part : version.parts) {
      std::ranges::copy_if(part.checks, std::back_inserter(failures),
                           [](const Outcome& each) { return each.verdict() != Verdict::passed; });
    }
  }
  return failures;
}

bool has_lost_something(const Assignment& original, const Assignment& packed,
                        const PublicCases& cases) {
  return original.given_files.size() != packed.given_files.size() ||
         std::ranges::any_of(cases.selections, [](const auto& entry) {
           const auto& [each, selection] = entry;
           return selection.kept.size() < each->steps.size() && each->steps.front().is_example();
         });
}

}  // namespace

void require_passable(const Assignment& original, const Assignment& packed,
                      const PublicCases& cases, const Judge::Options& options) {
  if (!original.reference) {
    for (const auto& [each, selection] : cases.selections) {
      for (const auto& [hidden, user] : selection.cuts) {
        if (!changes_nothing(*hidden, original)) {
          refuse_dependence(*each, *user, *hidden);
        }
      }
    }
    return;
  }
  if (!has_lost_something(original, packed, cases)) {
    return;
  }
  const Submission reference = reference_of(original);
  const auto failures = failures_of(reference, packed, options);
  const auto failed_anyway =
      failures.empty() ? failures : failures_of(reference, original, options);
  for (const Outcome& failure : failures) {
    const auto& [each, selection] =
        cases.selections.at(static_cast<std::size_t>(failure.where - packed.cases.data()));
    const auto position = static_cast<std::ptrdiff_t>(index_of(*failure.where, *failure.check));
    const std::size_t index = *std::next(selection.kept.begin(), position);
    const Step& check = each->steps[index];
    if (std::ranges::count(failed_anyway, &check, &Outcome::check) > 0) {
      continue;
    }
    const Indices earlier = closure(*each, {index});
    for (const auto& [hidden, user] : selection.cuts) {
      if (earlier.contains(index_of(*each, *user)) && !changes_nothing(*hidden, original)) {
        refuse_dependence(*each, check, *hidden);
      }
    }
    throw InputError(each->source, check.line,
                     "the reference fails this public check once the hidden examples, their set-up "
                     "and the files that only they name are left out; hide it too, make it stand "
                     "alone, or add a file with --with");
  }
}

}  // namespace grader::selfcheck
