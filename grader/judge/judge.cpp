#include "grader/judge/judge.hpp"

#include <algorithm>

#include "grader/judge/languages.hpp"
#include "grader/judge/printing.hpp"
#include "grader/judge/recording.hpp"
#include "grader/judge/submission_run.hpp"
#include "grader/lang/support.hpp"
#include "grader/run/check_kind.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The versions of an exercise that were handed in. Empty files are ignored if another has content.
std::vector<SubmittedFile> versions_of(const Submission& submission, const Exercise& exercise,
                                       const Assignment& assignment) {
  if (!submission.includes(exercise.name)) {
    return {SubmittedFile{}};
  }
  auto versions = read_submitted(submission, exercise, assignment);
  const auto is_empty = [](const SubmittedFile& each) {
    return std::holds_alternative<submitted::Empty>(each.content);
  };
  if (std::ranges::all_of(versions, is_empty)) {
    versions.resize(1);
  } else {
    std::erase_if(versions, is_empty);
  }
  return versions;
}

}  // namespace

Judge::Judge(const Assignment& assignment, Options options)
    : assignment_(assignment), tools_(assignment, std::move(options)), prober_(assignment, tools_) {
  for (const CheckKind* kind : all_check_kinds()) {
    kind->validate(assignment);
  }
}

std::string Judge::require_tools(const Submission& submission) {
  std::set<std::string> versions;
  for (const Exercise& exercise : assignment_.exercises) {
    for (const SubmittedFile& submitted_file : versions_of(submission, exercise, assignment_)) {
      const auto* source = std::get_if<submitted::Source>(&submitted_file.content);
      if (source == nullptr) {
        check_kind_for(exercise, std::nullopt).require(exercise, tools_);
      } else {
        const LanguageSupport& support = source->language.support();
        versions.insert(support.require(exercise, tools_));
        std::ranges::move(support.packages_used(*source, tools_),
                          std::inserter(versions, versions.end()));
        check_kind_for(exercise, source->language).require(exercise, tools_);
        const std::scoped_lock lock(mutex_);
        routes_.insert({source->language, exercise.is_whole_program});
      }
    }
  }
  return join({versions.begin(), versions.end()}, "; ");
}

std::set<Judge::Route> Judge::routes() const {
  const std::scoped_lock lock(mutex_);
  return routes_;
}

std::shared_ptr<const Artifact> Judge::build(const SubmittedContent& submitted_files,
                                             const Exercise& exercise) {
  SubmissionRun submission_run(tools_, "");
  submission_run.add(exercise, {submitted_files}, false);
  return submission_run.artifacts().at(exercise.name);
}

std::optional<Counterexample> Judge::distinguish(const Submission& submission, const Part& part) {
  return prober_.distinguish(part, prepare(submission).artifacts());
}

bool Judge::agrees_with_reference(const Submission& submission, const Part& part) {
  return prober_.agrees(part, prepare(submission).artifacts());
}

SubmissionRun Judge::prepare(const Submission& submission) {
  SubmissionRun prepared(tools_, submission.id);
  for (const Exercise& exercise : assignment_.exercises) {
    prepared.add(exercise, versions_of(submission, exercise, assignment_).front(), true);
  }
  return prepared;
}

PartOutcomes Judge::screen(const SubmissionRun& prepared, const Part& part,
                           const Screening& screening) {
  SubmissionOutcomes outcomes = prepared.run({&part}, nullptr, &screening);
  check_printing(outcomes);
  return std::move(outcomes.parts.front());
}

SubmissionOutcomes Judge::judge(const Submission& submission, const PartNames& only) {
  return reconcile(judge_each(submission, only));
}

std::vector<SubmissionOutcomes> Judge::judge_each(const Submission& submission,
                                                  const PartNames& only, Recordings* recordings) {
  auto versions = run_each(submission, only, recordings);
  for (SubmissionOutcomes& outcomes : versions) {
    check_printing(outcomes);
  }
  return versions;
}

void Judge::check_printing(SubmissionOutcomes& outcomes) {
  judge_printing(outcomes, assignment_, [this](const Part& part, const Step& check) {
    const auto& returns = reference_returns_.get(&part, [&] { return reference_returns(part); });
    return returns.contains(&check) ? std::optional(returns.at(&check)) : std::nullopt;
  });
}

std::map<const Step*, bool> Judge::reference_returns(const Part& part) {
  std::map<const Step*, bool> returns;
  if (!assignment_.reference || !fs::is_directory(*assignment_.reference)) {
    return returns;
  }
  try {
    for (const auto& version : run_each(reference_of(assignment_), {part.name}, nullptr)) {
      for (const Outcome& outcome : version.parts.at(0).checks) {
        if (outcome.verdict() == Verdict::passed) {
          returns.try_emplace(outcome.check, true).first->second &=
              !version.parts[0].printing.as_answer.contains(outcome.check);
        }
      }
    }
  } catch (const Fault&) {
    // The reference's language need not be installed if the students use another one.
  }
  return returns;
}

std::vector<SubmissionOutcomes> Judge::run_each(const Submission& submission, const PartNames& only,
                                                Recordings* recordings) {
  std::vector<const Part*> parts;
  for (const Part& part : assignment_.parts) {
    if (submission.includes(part.exercise) && (only.empty() || only.contains(part.name))) {
      parts.push_back(&part);
    }
  }
  std::vector<std::vector<SubmittedFile>> submitted_files;
  std::size_t most = 1;
  for (const Exercise& exercise : assignment_.exercises) {
    most = std::max(
        most, submitted_files.emplace_back(versions_of(submission, exercise, assignment_)).size());
  }

  std::vector<SubmissionOutcomes> outcomes;
  for (std::size_t version = 0; version < most; ++version) {
    SubmissionRun submission_run(tools_, submission.id);
    for (std::size_t i = 0; i < submitted_files.size(); ++i) {
      const Exercise& exercise = assignment_.exercises[i];
      submission_run.add(exercise,
                         submitted_files[i][std::min(version, submitted_files[i].size() - 1)],
                         submission.includes(exercise.name));
    }
    outcomes.push_back(submission_run.run(parts, recordings));
    for (PartOutcomes& part : outcomes.back().parts) {
      if (tools_.options().shrink && most == 1) {  // Two versions may fail in two ways.
        part.smallest = prober_.shrink(part, submission_run.artifacts());
      }
    }
  }
  return outcomes;
}

}  // namespace grader
