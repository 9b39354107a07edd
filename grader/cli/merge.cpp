#include <fmt/format.h>

#include <algorithm>

#include "grader/cli/open_results.hpp"
#include "grader/cli/publication.hpp"
#include "grader/cli/threshold.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/store/marking.hpp"
#include "grader/store/merge.hpp"
#include "grader/store/table.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {
namespace {

class MergeCommand : public Subcommand {
 public:
  Description describe() override {
    return {"merge",
            "Join the shards of a class into one result",
            "grader merge shards/* -o results",
            {{"RESULTS", &shards_, "", "Every folder that grade --shard wrote", true},
             {"-o,--output", &results_, "RESULTS", "The folder to write the marks in", true},
             {"--drop-missing", &drop_missing_, "",
              "Forget students of an earlier result whose work is in no shard"},
             {"--force", &force_, "",
              "Go on if the shards' classes or tools differ, or as grade --force does"},
             threshold_.option()}};
  }

  Exit run() override {
    const ResultsFolder folder = results_folder(results_);
    if (const auto label = ShardLabel::find(folder.path())) {
      throw InputError(folder.path(), fmt::format("holds shard {}; merge into another folder",
                                                  label->shard.text()));
    }
    std::vector<ResultsFolder> folders;
    std::ranges::transform(shards_, std::back_inserter(folders), results_folder);
    const Merge merge(open_shards(folders, force_));
    threshold_.validate(max_of(merge.ledger().parts));

    const Descriptor lock = claim(folder, merge);
    merge.copy_evidence(folder.runs());
    return finish(folder, merge);
  }

 private:
  /// Locks the destination. Throws InputError if merging would lose its results or choices.
  Descriptor claim(const ResultsFolder& folder, const Merge& merge) const {
    const std::optional<Ledger> before = folder.find_ledger();
    const Ledger& after = merge.ledger();
    if (!force_) {
      refuse_another_assignment(folder, before, after.assignment, after.parts);
    }
    if (before && !force_) {
      for (const std::string& choice : before->settings.choices) {
        if (std::ranges::count(after.settings.choices, choice) == 0) {
          throw InputError(folder.path(),
                           fmt::format("was graded with --choose {}, and the shards were not; give "
                                       "it to them, or add --force",
                                       choice));
        }
      }
    }
    if (before && !drop_missing_) {
      if (const auto students = merge.left_out_of(*before); !students.empty()) {
        throw InputError(folder.path(), show_students("merge.left_out", students) +
                                            say({"merge.left_out_advice"}));
      }
    }
    return folder.lock_for_grading(before);
  }

  /// Publishes the merged ledger as a regrade would, and adds the shards' overrides.
  Exit finish(const ResultsFolder& folder, const Merge& merge) const {
    Descriptor lock = folder.lock_for_publishing();
    Ledger ledger = merge.ledger();
    auto before = folder.find_ledger();
    OverrideSheet sheet = folder.overrides(before.value_or(Ledger()));
    const auto changes = follow_on(folder, std::move(before), ledger, sheet, force_);
    const std::size_t brought = merge.bring(ledger, sheet, folder);
    const auto published =
        folder.publish(std::move(ledger), sheet, ResultsFolder::Occasion::grading);
    merge.note_brought(folder);
    lock = Descriptor();  // Unlock before printing, which a pager may block.

    const Message done{
        "merge.done",
        {{"shards", std::to_string(shards_.size())}, {"overrides", std::to_string(brought)}}};
    print_publication(folder, published, changes, say(done) + "\n", false);
    return exit_for(published.results, threshold_);
  }

  std::vector<std::string> shards_;
  std::string results_;
  bool drop_missing_ = false;
  bool force_ = false;
  Threshold threshold_;
};

}  // namespace

std::unique_ptr<Subcommand> merge_command() {
  return std::make_unique<MergeCommand>();
}

}  // namespace grader::cli
