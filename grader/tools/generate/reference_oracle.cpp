#include "grader/tools/generate/reference_oracle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/failure.hpp"
#include "grader/inputs/series.hpp"
#include "grader/inputs/shrink.hpp"
#include "grader/run/check_kind.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader::generate {
namespace {

using inputs::Sample;
using probing::GeneratedCase;
using probing::Mismatch;

std::string shown(const GeneratedCase& generated, const Mismatch& mismatch,
                  const inputs::Space& space) {
  Counterexample example = counterexample_of(generated, mismatch, space);
  if (mismatch.attempt.sanitizer_finding) {
    example.stopped = mismatch.attempt.sanitizer_finding;
  }
  return show_failure(evidence_of(example), Style());
}

bool has_unasked_accents(const Sample& sample) {
  if (sample.shape->kind == inputs::ValueSpace::Kind::text) {
    return !sample.shape->domain.stated.contains("alphabet") &&
           sample.atom.as<steps::Str>().bytes().size() > sample.length();
  }
  return std::ranges::any_of(sample.items, has_unasked_accents);
}

bool has_large_integer(std::string_view text) {
  constexpr std::size_t digits_that_always_fit = 9;
  std::size_t run = 0;
  bool is_fraction = false;
  return std::ranges::any_of(text, [&](char byte) {
    run = steps::is_digit(byte) ? run + 1 : 0;
    is_fraction = byte == '.' || (is_fraction && run > 0);
    return run > digits_that_always_fit && !is_fraction;
  });
}

}  // namespace

ReferenceOracle::ReferenceOracle(const inputs::Space& space, probing::Reference& reference,
                                 Tools& tools)
    : space_(space), roomy_(tools.run_environment()) {
  const Exercise& exercise = space.exercise;
  // A sanitized build gets more memory but no more time. So an input that it can answer leaves
  // students a margin.
  roomy_.limits.memory_mb = with_overhead(roomy_.limits).memory_mb;
  for (const Language language : exercise.languages()) {
    const Artifacts* plain = reference.artifacts(exercise, language);
    if (plain == nullptr) {
      continue;
    }
    Artifacts& built = artifacts_[language] = *plain;
    auto& own = built.at(exercise.name);
    const auto strict = own->kind->build_strict(*own, tools);
    own = strict ? strict : own;
    versions_.push_back({exercise.file_name(language), language,
                         std::make_unique<probing::SolutionRunner>(space, built, tools,
                                                                   strict ? &roomy_ : nullptr)});
  }
  if (versions_.empty()) {
    throw InputError(*space.assignment.reference,
                     fmt::format("the reference has neither {} nor {}", exercise.file_name(),
                                 exercise.file_name(exercise.languages().back())));
  }
}

GeneratedCase ReferenceOracle::case_of(const Sample& input, const ReferenceFile& version) const {
  return generate_case(input, space_, *version.runner);
}

std::optional<GeneratedCase> ReferenceOracle::ask(Sample input) {
  const ReferenceFile& first = versions_.front();
  GeneratedCase generated = case_of(input, first);
  while (generated.status == GeneratedCase::CaseStatus::forbidden) {
    if (!drop_forbidden(input, generated)) {
      return std::nullopt;
    }
    generated = case_of(input, first);
  }
  if (generated.status == GeneratedCase::CaseStatus::failed) {
    report_failure(input, first);
  }
  if (generated.status == GeneratedCase::CaseStatus::opaque) {
    fail(first, fmt::format("gives objects where the declaration has Any, so its answers would say "
                            "nothing. Import again with --declare and the result's type:\n  {}\n",
                            inputs::spell(input)));
  }
  note_guards(input);
  if (generated.status == GeneratedCase::CaseStatus::unfit) {
    omit("the answer is too long, or is not UTF-8", "  " + inputs::spell(input) + "\n");
    return std::nullopt;
  }
  for (const ReferenceFile& version : versions_) {
    if (!agrees(input, generated, version)) {
      return std::nullopt;
    }
  }
  if (versions_.size() == 1) {
    note_hazards(input, generated);
  }
  return generated;
}

void ReferenceOracle::note_hazards(const Sample& input, const GeneratedCase& generated) {
  if (has_unasked_accents(input)) {
    hazards_.emplace(
        "accents, which are one character in Python and several bytes in C++. Set "
        "\"alphabet\" to keep them or to leave them out",
        inputs::spell(input));
  }
  const auto is_large = [](const inputs::Line& line) { return has_large_integer(line.step.want); };
  if (versions_.front().language->runs_doctests && std::ranges::any_of(generated.lines, is_large)) {
    hazards_.emplace("an answer that may not fit a C++ int", inputs::spell(input));
  }
}

bool ReferenceOracle::drop_forbidden(Sample& input, const GeneratedCase& generated) {
  const inputs::Line& guard = generated.lines[generated.mismatch->line];
  const auto& stopped = generated.mismatch->attempt.stopped;
  const bool raised = stopped && stopped->blanks.contains("exception");
  breaches_.emplace(guard.condition->source,
                    inputs::Breach{guard.condition, inputs::spell(input),
                                   raised ? stopped->blanks.at("exception") : ""});
  if (guard.call == 0) {
    return false;
  }
  input.items.erase(input.items.begin() + static_cast<std::ptrdiff_t>(guard.call));
  return inputs::is_admissible(input);
}

void ReferenceOracle::note_guards(const Sample& held) {
  held_.insert(held.shape->guards.begin(), held.shape->guards.end());
  for (const Sample& item : held.items) {
    note_guards(item);
  }
}

bool ReferenceOracle::agrees(const Sample& input, const GeneratedCase& generated,
                             const ReferenceFile& version) {
  const auto mismatch = run_case(generated, *version.runner);
  if (!mismatch) {
    return true;
  }
  if (mismatch->attempt.stopped || generated.lines[mismatch->line].condition != nullptr) {
    report_failure(input, version);
  }
  if (&version == versions_.data()) {
    fail(version,
         "gives two answers to the same input. If it is random, state its \"properties\"; "
         "if it remembers earlier calls, set \"generate\" to false:\n" +
             shown(generated, *mismatch, space_));
  }
  omit(fmt::format("{} does not give what {} does", version.file, versions_.front().file),
       shown(generated, *mismatch, space_));
  return false;
}

void ReferenceOracle::omit(const std::string& reason, const std::string& example) {
  ++omissions_.emplace(reason, Omission{0, example}).first->second.count;
}

void ReferenceOracle::report_failure(const Sample& input, const ReferenceFile& version) const {
  constexpr std::size_t max_tries = 60;
  GeneratedCase worst = case_of(input, version);
  if (worst.status != GeneratedCase::CaseStatus::failed) {
    fail(version, "fails now and then on " + inputs::spell(input));
  }
  bool has_overrun = is_overrun(worst.mismatch->attempt.verdict);
  inputs::shrink(input, max_tries, [&](const Sample& smaller) {
    GeneratedCase generated = has_overrun ? GeneratedCase() : case_of(smaller, version);
    if (generated.status != GeneratedCase::CaseStatus::failed) {
      return false;
    }
    has_overrun = is_overrun(generated.mismatch->attempt.verdict);
    worst = std::move(generated);
    return true;
  });
  const bool breaks_property = worst.lines[worst.mismatch->line].condition != nullptr;
  fail(version,
       fmt::format("{}. Correct it, or rule the input out with a comment such as "
                   "`# grader: n.range=1..10` or `# grader: requires=\"n < len(xs)\"`:\n{}",
                   breaks_property ? "breaks a property" : "fails on a generated input",
                   shown(worst, *worst.mismatch, space_)));
}

void ReferenceOracle::fail(const ReferenceFile& version, const std::string& cause) const {
  throw InputError(*space_.assignment.reference / version.file,
                   fmt::format("part \"{}\": the reference {}", space_.part.name, cause));
}

void ReferenceOracle::require_guards() const {
  for (const auto& [source, breach] : breaches_) {
    if (!held_.contains(breach.condition)) {
      inputs::never_holds(breach);
    }
  }
}

std::vector<std::string> ReferenceOracle::warnings() const {
  std::vector<std::string> texts;
  texts.reserve(omissions_.size() + hazards_.size());
  for (const auto& [hazard, input] : hazards_) {
    texts.push_back(
        fmt::format("The reference is in one language only, and some inputs have {}:\n  {}\n",
                    hazard, abbreviate(input, 200)));
  }
  for (const auto& [reason, omission] : omissions_) {
    texts.push_back(fmt::format("Left out {} of the inputs, since {}. The first:\n{}",
                                omission.count, reason, omission.first));
  }
  return texts;
}

}  // namespace grader::generate
