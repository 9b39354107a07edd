#include "grader/selftest/reference_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/recording.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader::selftest {
namespace {

const submitted::Source* source_in(const SubmittedFile& submitted_file) {
  return std::get_if<submitted::Source>(&submitted_file.content);
}

std::vector<SubmittedFile> versions_to_grade(std::vector<SubmittedFile> versions,
                                             const std::set<Judge::Route>& routes) {
  std::erase_if(versions, [](const SubmittedFile& each) { return source_in(each) == nullptr; });
  const auto is_unused = [&](const SubmittedFile& each) {
    return std::ranges::count(routes, source_in(each)->language, &Judge::Route::language) == 0;
  };
  if (!std::ranges::all_of(versions, is_unused)) {
    std::erase_if(versions, is_unused);
  }
  return versions;
}

/// Describes what a part lost. Quotes no check, since students may be able to read `grade`'s log.
std::string shortfall_of(const PartOutcomes& part) {
  const Tally result = tally(part);
  if (part.part->manual || result.verdict == Verdict::passed ||
      result.verdict == Verdict::pending) {
    return "";
  }
  return fmt::format("\n  {}: {}, with {} of {} checks passed", printable_line(part.part->name),
                     name_of(result.verdict), result.passed, result.checks);
}

}  // namespace

void require_full_reference(const Assignment& assignment, Judge& judge) {
  const auto routes = judge.routes();
  if (!assignment.reference || !fs::is_directory(*assignment.reference) || routes.empty()) {
    return;
  }
  Submission reference = reference_of(assignment);
  Judge::PartNames parts;
  for (const Exercise& exercise : assignment.exercises) {
    auto versions = versions_to_grade(read_submitted(reference, exercise, assignment), routes);
    Submission alone{.exercise = exercise.name, .kept = {{exercise.name, versions}}};
    try {
      if (!versions.empty()) {
        judge.require_tools(alone);
      }
    } catch (const Fault&) {
      versions.clear();  // No student needs that tool, or grading would have stopped already.
    }
    for (const Part& part : assignment.parts) {
      if (!versions.empty() && part.exercise == exercise.name) {
        parts.insert(part.name);
      }
    }
    reference.kept[exercise.name] = versions.empty() ? std::vector{SubmittedFile{}} : versions;
  }
  if (parts.empty()) {
    return;
  }
  for (const SubmissionOutcomes& outcomes : judge.judge_each(reference, parts)) {
    std::string lost;
    for (const PartOutcomes& part : outcomes.parts) {
      lost += shortfall_of(part);
    }
    if (!lost.empty()) {
      throw Fault(fmt::format(
          "the reference does not score full marks on this machine, so right work could lose marks "
          "too:{}\n"
          "Nobody was graded. `grader verify` shows what fails, and --force grades all the same.",
          lost));
    }
  }
}

}  // namespace grader::selftest
