#include "grader/judge/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "grader/judge/part_run.hpp"
#include "grader/toolchain/toolchain.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/gate.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/overloaded.hpp"

namespace grader {
namespace {

/// Landlock can only allow, so nothing beneath an allowed folder can be kept from a program.
void refuse_exposed(const std::vector<fs::path>& secrets, const std::vector<fs::path>& readable) {
  for (const auto& secret : secrets) {
    for (const auto& folder : readable) {
      if (is_within(secret, folder)) {
        throw InputError(secret,
                         fmt::format("students' code could read this, since it is under {}; "
                                     "move it elsewhere",
                                     folder.string()));
      }
    }
  }
}

/// What the reports say of an exercise as a whole.
ExerciseOutcome summary_of(const Delivery& delivery, const Program& program) {
  const Handed& handed = delivery.content;
  ExerciseOutcome summary{
      .exercise = program.exercise, .file = delivery.file, .rescues = delivery.rescues};
  if (const auto* source = std::get_if<handed::Source>(&handed)) {
    summary.sources = source->files;
    summary.sha256 = source->sha256;
  } else if (const auto* executable = std::get_if<handed::Executable>(&handed)) {
    summary.sha256 = sha256(executable->bytes);
    summary.notes.push_back({"note.executable", {{"file", summary.file}}});
  } else if (const auto* absent = std::get_if<handed::Absent>(&handed);
             absent != nullptr && !absent->similar.empty()) {
    summary.doubt = program.failure->message;
  }
  if (!program.failure) {
    for (const auto& error : program.build.errors) {
      summary.notes.push_back({"note.set_aside", compile_error_message(error).blanks});
    }
  }
  return summary;
}

}  // namespace

struct Judge::Workshop {
  explicit Workshop(const Options& its_options)
      : options(its_options),
        sandbox({.landlock = its_options.landlock}),
        janitor(scratch.path()) {}

  const Toolchain& toolchain() {
    const std::scoped_lock lock(mutex);
    if (!found_toolchain) {
      auto found = std::make_unique<Toolchain>(sandbox, options.cache, scratch.path());
      refuse_exposed(options.secrets, found->compiler().readable());
      found_toolchain = std::move(found);
    }
    return *found_toolchain;
  }

  const Options& options;
  sandbox::Sandbox sandbox;
  TempDir scratch;
  sandbox::Janitor janitor;
  Gate gate;
  std::mutex mutex;
  std::unique_ptr<Toolchain> found_toolchain;  ///< A class of executables needs none.
};

Judge::Judge(const Assignment& assignment, Options options)
    : assignment_(assignment), options_(std::move(options)) {
  if (options_.cache.empty()) {
    options_.cache = Cache::default_folder();
  }
  auto& secrets = options_.secrets;
  secrets.insert(secrets.end(), {assignment.folder, options_.cache, fs::temp_directory_path()});
  if (assignment.reference) {
    secrets.push_back(*assignment.reference);
  }
  refuse_exposed(secrets, readable_by(Program::Origin::submitted_script));
  workshop_ = std::make_unique<Workshop>(options_);
}

Judge::~Judge() = default;

std::string Judge::require_tools(const Submission& submission) {
  for (const Exercise& exercise : assignment_.exercises) {
    if (std::holds_alternative<handed::Source>(
            read_handed(submission, exercise, assignment_).front().content)) {
      return workshop_->toolchain().compiler().version();
    }
  }
  return "";
}

Program Judge::build(const Handed& handed, const Exercise& exercise) {
  Program program{&exercise};
  const auto fail = [&](Verdict verdict, const std::string& key, const std::string& detail = "") {
    program.failure = {verdict, {key, {{"file", exercise.file_name()}, {"detail", detail}}}};
  };
  const auto build_source = [&](const handed::Source& source) {
    const Toolchain& toolchain = workshop_->toolchain();
    const auto lock = workshop_->gate.together();
    program.build = toolchain.build(assignment_, exercise, source.files);
    if (!program.build.program) {
      program.failure = {
          Verdict::compile_error,
          {"compile_error.file", compile_error_message(program.build.errors.front()).blanks}};
    }
  };
  const auto take_executable = [&](const handed::Executable& executable) {
    program.origin = executable.bytes.starts_with("#!") ? Program::Origin::submitted_script
                                                        : Program::Origin::submitted_binary;
    program.copy = std::make_shared<TempDir>(workshop_->scratch.path());
    program.build.program = *program.copy / exercise.name;
    write_executable(*program.build.program, executable.bytes);
  };
  std::visit(Overloaded{build_source, take_executable,
                        [&](const handed::Absent& absent) {
                          fail(Verdict::missing,
                               absent.similar.empty() ? "missing.file" : "missing.similar",
                               absent.similar);
                        },
                        [&](const handed::Empty&) { fail(Verdict::missing, "missing.empty"); },
                        [&](const handed::Undecided& undecided) {
                          program.failure = {Verdict::pending, undecided.why};
                        }},
             handed);
  return program;
}

SubmissionOutcomes Judge::judge(const Submission& submission, const PartNames& only) {
  return run(submission, only, nullptr);
}

SubmissionOutcomes Judge::record(const Submission& reference, Recordings& recordings) {
  return run(reference, {}, &recordings);
}

SubmissionOutcomes Judge::run(const Submission& submission, const PartNames& only,
                              Recordings* recordings) {
  SubmissionOutcomes outcomes{.id = submission.id};
  Programs programs;
  for (const Exercise& exercise : assignment_.exercises) {
    const bool included = submission.includes(exercise.name);
    const Delivery delivery =
        included ? read_handed(submission, exercise, assignment_).front() : Delivery{};
    const Handed& handed = delivery.content;
    const Program& program = programs[exercise.name] = build(handed, exercise);
    if (included) {
      outcomes.exercises.push_back(summary_of(delivery, program));
    }
    if (std::holds_alternative<handed::Source>(handed)) {
      outcomes.compiler = workshop_->toolchain().compiler().version();
    }
  }
  const Venue venue{workshop_->sandbox, workshop_->scratch.path(), assignment_.limits};
  for (const Part& part : assignment_.parts) {
    if (submission.includes(part.exercise) && (only.empty() || only.contains(part.name))) {
      outcomes.parts.push_back(run_part(assignment_, part, programs, venue, workshop_->gate,
                                        {options_.public_only, recordings}));
    }
  }
  return outcomes;
}

}  // namespace grader
