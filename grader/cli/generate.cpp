#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/assignment/draft.hpp"
#include "grader/cli/judging.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/judge/recording.hpp"
#include "grader/loading/load.hpp"
#include "grader/tools/generate/files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

/// Grades the reference on the generated checks, and throws InputError if it fails one. The answers
/// are its own, but they may depend on chance or on the order of the calls.
void require_repeatable(const Assignment& drafted, const Judge::Options& options) {
  for (const SubmissionOutcomes& version :
       Judge(drafted, options).judge_each(reference_of(drafted))) {
    for (const PartOutcomes& part : version.parts) {
      for (const Outcome& outcome : part.checks) {
        if (outcome.where->is_generated && outcome.verdict() != Verdict::passed) {
          throw InputError(
              *drafted.reference,
              fmt::format("part \"{}\": the reference fails a check that was made from its own "
                          "answer, so that depends on chance or on earlier calls:\n{}",
                          part.part->name, show_failure(evidence_of(outcome), Style())));
        }
      }
    }
  }
}

void summarise(const std::vector<generate::Batch>& batches) {
  const Style style = Style::of(STDOUT_FILENO);
  std::size_t width = 0;
  for (const generate::Batch& batch : batches) {
    width = std::max(width, display_width(printable_line(batch.part->name)));
  }
  for (const generate::Batch& batch : batches) {
    const auto checks =
        std::ranges::count_if(batch.examples, [](const auto& each) { return each.step.is_check; });
    const std::string name = padded(printable_line(batch.part->name), width);
    if (checks == 0) {
      fmt::print("{} {}   no checks: {}\n", style.notice("-"), name, batch.obstacle);
    } else {
      fmt::print("{} {}   {} check{} on {} input{}\n", style.good("✓"), name, checks,
                 checks == 1 ? "" : "s", batch.inputs, batch.inputs == 1 ? "" : "s");
      if (!batch.shown_limits.empty()) {
        fmt::print("  As in the examples: {}.\n", printable_line(join(batch.shown_limits, ", ")));
      }
    }
    for (const std::string& warning : batch.warnings) {
      fmt::print("\n{}\n", style.notice(printable("  " + warning)));
    }
  }
}

class Generate : public Subcommand {
 public:
  Description describe() override {
    return {"generate",
            "Make hidden checks from each part's interface and the reference's answers",
            "grader generate exam",
            {assignment_argument(assignment_), judging_.cache_option(), judging_.python_option()}};
  }

  Exit run() override {
    // An empty case file hides the earlier generated checks, which may no longer fit the interface.
    const TempDir draft;
    write_file(draft / generate::case_file_name, R"({"format": 1, "source": "", "cases": []})");
    const Assignment assignment = load_assignment(assignment_, draft.path());
    const auto options = judging_.for_own_code();
    const auto batches = generate::make_batches(assignment, options);
    generate::write_draft(assignment, batches, draft.path());
    require_repeatable(load_assignment(assignment_, draft.path()), options);
    publish_draft(draft.path(), assignment.folder);

    summarise(batches);
    fmt::print("\nRead {}: every input in it should be one that the statement allows.\n",
               printable_line((assignment.folder / generate::text_name).string()));
    return Exit::done;
  }

 private:
  std::string assignment_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> generate_command() {
  return std::make_unique<Generate>();
}

}  // namespace grader::cli
