#include <fmt/format.h>

#include "grader/cli/judging.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/loading/load.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

class BuildCommand : public Subcommand {
 public:
  Description describe() override {
    return {"build",
            "Build a student's source into executables that can be handed in",
            "grader build exam . -o handin",
            {assignment_argument(assignment_),
             {"PATH", &path_, "", "A file, or a folder of them", true},
             {"-o,--output", &output_, "DIR", "The folder to write the executables in", true},
             judging_.cache_option()}};
  }

  Exit run() override {
    const Assignment assignment = load_assignment(assignment_);
    const Submission submission = submission_at(path_, assignment);
    if (fs::exists(output_) && !fs::is_directory(output_)) {
      throw InputError(output_, "not a folder");
    }
    Judge judge(assignment, judging_.for_own_code());
    bool wrote_any = false;
    bool all_well = true;
    for (const Exercise& exercise : assignment.exercises) {
      if (!submission.includes(exercise.name)) {
        continue;
      }
      if (!exercise.has_interface() && !exercise.is_whole_program) {
        fmt::print(stderr, "{}\n", say({"suite.not_built", {{"exercise", exercise.name}}}));
        continue;
      }
      SubmittedContent content = read_submitted(submission, exercise, assignment).front().content;
      if (std::holds_alternative<submitted::Executable>(content)) {
        content = submitted::Absent{};
      }
      if (const auto* source = std::get_if<submitted::Source>(&content);
          source != nullptr && !source->language->is_compiled) {
        fmt::print(stderr, "{}\n",
                   say({"python.not_built", {{"file", source->files.front().name}}}));
        continue;
      }
      const auto program = judge.build(content, exercise);
      if (program->failure) {
        fmt::print(stderr, "{}\n", say(program->failure->message));
        all_well = all_well && std::holds_alternative<submitted::Absent>(content);
      } else {
        all_well = write(*program) && all_well;
        wrote_any = true;
      }
    }
    return wrote_any && all_well ? Exit::done : Exit::found_failure;
  }

 private:
  /// Writes the executable. Returns false if the build has notes or uncallable functions.
  bool write(const Artifact& program) const {
    const fs::path target = fs::path(output_) / program.exercise->name;
    write_executable(target, read_file(*program.executable));
    for (const Message& note : program.notes) {
      fmt::print(stderr, "{}\n", say(note));
    }
    if (!program.uncallable.empty()) {
      fmt::print(stderr, "{}\n",
                 say({"note.uncallable",
                      {{"file", program.exercise->file_name()},
                       {"names", join(program.uncallable, ", ")}}}));
    }
    fmt::print("{}\n", printable_line(target.string()));
    return program.notes.empty() && program.uncallable.empty();
  }

  std::string assignment_;
  std::string path_;
  std::string output_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> build_command() {
  return std::make_unique<BuildCommand>();
}

}  // namespace grader::cli
