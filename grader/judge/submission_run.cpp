#include "grader/judge/submission_run.hpp"

#include <algorithm>

#include "grader/judge/crashes/diagnosis.hpp"
#include "grader/judge/hints.hpp"
#include "grader/judge/part_run.hpp"
#include "grader/judge/python/doctest_run.hpp"
#include "grader/judge/second_fill.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/overloaded.hpp"

namespace grader {
namespace {

/// What the reports say of an exercise as a whole.
ExerciseOutcome summary_of(const SubmittedFile& submitted_file, const Program& program) {
  ExerciseOutcome summary{
      .exercise = program.exercise, .file = submitted_file.file, .rescues = submitted_file.rescues};
  if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
    summary.sources = source->files;
    summary.sha256 = source->sha256;
  } else if (const auto* executable = std::get_if<submitted::Executable>(&submitted_file.content)) {
    summary.sha256 = sha256(executable->bytes);
    summary.notes.push_back({"note.executable", {{"file", summary.file}}});
  } else if (const auto* absent = std::get_if<submitted::Absent>(&submitted_file.content);
             absent != nullptr && !absent->similar.empty()) {
    summary.doubt = program.failure->message;
  }
  return summary;
}

/// With no file to say which language was meant, a part that only Python can check is as missing as
/// any other.
PartOutcomes failed_in_python(const RunContext& context, const Part& part, const Failure& failure) {
  PartOutcomes outcomes{&part};
  for (const Case& each : context.assignment.cases) {
    for (const Step& step : each.steps) {
      if (context.counts(step, part, Language::python)) {
        outcomes.checks.push_back({&each, &step, {.step = &step}});
        outcomes.checks.back().attempt.stop(failure);
      }
    }
  }
  return outcomes;
}

/// A student's code can exit with the loader's code, and with its words. So only a program that has
/// none of their code can tell which it was.
bool may_be_loaders_failure(const Outcome& outcome) {
  const auto& stopped = outcome.attempt.stopped;
  return stopped && stopped->blanks.contains("code") && stopped->blanks.at("code") == "127";
}

}  // namespace

SubmissionRun::SubmissionRun(const Assignment& assignment, Tools& tools, std::string id)
    : assignment_(assignment), tools_(tools), outcomes_{.id = std::move(id)} {}

void SubmissionRun::add(const Exercise& exercise, const SubmittedFile& submitted_file,
                        bool listed) {
  const Program& program = programs_[exercise.name] = build(exercise, submitted_file);
  if (listed) {
    outcomes_.exercises.push_back(summary_of(submitted_file, program));
    if (!program.failure) {
      std::ranges::move(set_aside_notes(program),
                        std::back_inserter(outcomes_.exercises.back().notes));
    }
  }
}

Program SubmissionRun::build(const Exercise& exercise, const SubmittedFile& submitted_file) {
  Program program{&exercise};
  const auto miss = [&](const std::string& key, const std::string& detail = "") {
    program.failure = {
        Verdict::missing,
        {key,
         {{"file", submitted_file.file.empty() ? exercise.file_name() : submitted_file.file},
          {"other", exercise.file_name(Language::python)},
          {"detail", detail}}}};
  };
  std::visit(
      Overloaded{
          [&](const submitted::Source& source) { build_source(source, program); },
          [&](const submitted::Executable& executable) { take_executable(executable, program); },
          [&](const submitted::Absent& absent) {
            miss(absent.similar.empty() ? "missing.file" : "missing.similar", absent.similar);
          },
          [&](const submitted::Empty&) { miss("missing.empty"); },
          [&](const submitted::Undecided& undecided) {
            program.failure = {Verdict::pending, undecided.why};
          }},
      submitted_file.content);
  if (exercise.program) {
    whole_programs_.try_emplace(exercise.name, programs::Runnable{.failure = program.failure});
  }
  return program;
}

void SubmissionRun::build_source(const submitted::Source& source, Program& program) {
  const Exercise& exercise = *program.exercise;
  if (source.language == Language::python) {
    tools_.interpreter().require(exercise.libraries);
    outcomes_.interpreter = tools_.interpreter().version();
  } else {
    outcomes_.compiler = tools_.toolchain().compiler().version();
  }
  if (exercise.program) {
    const auto& built = whole_programs_[exercise.name] =
        tools_.whole_programs().build(source, exercise);
    program.failure = built.failure;
    if (!built.failure && source.language != Language::python) {
      program.build.program = built.command.program;
      program.build.files = built.files;
      program.built_from = source.files;
    }
  } else if (source.language == Language::python) {
    program.origin = Program::Origin::python;
    program.sources = source.files;
  } else {
    const auto lock = tools_.gate().together();
    take_build(program, tools_.toolchain().build(assignment_, exercise, source.files),
               source.files);
  }
}

void SubmissionRun::take_executable(const submitted::Executable& executable, Program& program) {
  const Exercise& exercise = *program.exercise;
  if (exercise.program) {
    whole_programs_[exercise.name] = tools_.whole_programs().build(executable, exercise);
    return;
  }
  program.origin = executable.bytes.starts_with("#!") ? Program::Origin::submitted_script
                                                      : Program::Origin::submitted_binary;
  program.copy = std::make_shared<TempDir>(tools_.run_environment().scratch);
  program.build.program = *program.copy / exercise.name;
  write_executable(*program.build.program, executable.bytes);
}

void SubmissionRun::note_set_aside(const std::string& file, const Message& note) {
  const auto owner = std::ranges::find_if(outcomes_.exercises, [&](const ExerciseOutcome& each) {
    return std::ranges::count(each.sources, file, &SourceFile::name) > 0;
  });
  if (owner != outcomes_.exercises.end()) {
    owner->notes.push_back(note);
  }
}

SubmissionOutcomes SubmissionRun::run(const std::vector<const Part*>& parts, bool public_only,
                                      Recordings* recordings) {
  const RunContext context{assignment_, programs_,  tools_.run_environment(), tools_.gate(),
                           public_only, recordings, tools_.until_failure()};
  std::vector<const Part*> in_python;
  for (const Part* part : parts) {
    const Program& program = programs_.at(part->exercise);
    PartOutcomes& outcomes = outcomes_.parts.emplace_back(PartOutcomes{part});
    if (part->manual) {
      continue;
    }
    if (program.origin == Program::Origin::python) {
      in_python.push_back(part);
    } else if (!program.exercise->program) {
      outcomes = run_part(context, *part);
      if (outcomes.checks.empty() && program.failure &&
          program.failure->verdict != Verdict::compile_error) {
        outcomes = failed_in_python(context, *part, *program.failure);
      }
    } else if (recordings == nullptr) {
      outcomes = tools_.whole_programs().run_part(*part, whole_programs_.at(part->exercise),
                                                  public_only, context.until_failure);
      add_hints(outcomes, *program.exercise);
    }
    if (!program.built_from.empty() && recordings == nullptr) {
      if (std::ranges::any_of(outcomes.checks, may_be_loaders_failure)) {
        tools_.toolchain().compiler().require_working(tools_.run_environment().scratch);
      }
      fail_uninitialised(outcomes, context, tools_,
                         program.exercise->program ? &whole_programs_.at(part->exercise) : nullptr);
    }
  }
  if (tools_.explains_crashes() && recordings == nullptr) {
    crashes::explain_crashes(outcomes_.parts, context, tools_);
  }
  if (!in_python.empty()) {
    auto heard = python::run_doctests(context, tools_.python_harness(), in_python);
    for (PartOutcomes& each : heard.parts) {
      *std::ranges::find(outcomes_.parts, each.part, &PartOutcomes::part) = std::move(each);
    }
    outcomes_.failed_examples = std::move(heard.failed_examples);
    for (const auto& [file, note] : heard.set_aside) {
      note_set_aside(file, note);
    }
  }
  return std::move(outcomes_);
}

}  // namespace grader
