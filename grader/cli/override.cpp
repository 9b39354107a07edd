#include <fmt/format.h>

#include "grader/cli/open_results.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/store/explanation.hpp"
#include "grader/store/lookup.hpp"
#include "grader/store/override_log.hpp"
#include "grader/store/table.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {
namespace {

std::string show_outcome(const StudentResult& student, const PartResult& part) {
  const auto automatic = part.overridden ? part.automatic : std::nullopt;
  std::string key = "override.removed";
  if (part.overridden) {
    key = automatic ? "override.set" : "override.marked";
  }
  std::string text = show_headline(student) + "\n" +
                     indented(say({key,
                                   {{"part", part.name},
                                    {"points", show_score(part.score)},
                                    {"max", part.max.text()},
                                    {"automatic", show_score(automatic)}}}),
                              2);
  for (const AppliedItem& item : part.items) {
    text += indented(
        say({"override.with_item", {{"points", signed_text(item.points)}, {"text", item.text}}}),
        2);
  }
  for (const PartResult& open : student.parts) {
    if (!open.score && student.status != Mark::Status::absent) {
      text += indented(say({"override.still_open", {{"part", open.name}}}), 2);
    }
  }
  return text;
}

class OverrideCommand : public Subcommand {
 public:
  Description describe() override {
    return {"override",
            "Set a part's mark by hand",
            "grader override results 4711 median 1.5 --reason \"Only the file's name was wrong\"",
            {results_argument(results_),
             {"STUDENT", &student_, "", "An id, a name, or enough words of the name", true},
             {"PART", &part_, "", "The part's name", true},
             {"POINTS", &points_, "", "From 0 to what the part is worth"},
             {"--reason", &reason_, "TEXT", "Why. The student may read it"},
             {"--remove", &remove_, "", "Go back to the tests' mark"}}};
  }

  Exit run() override {
    check_usage();
    const ResultsFolder folder = results_folder(results_);
    folder.ledger();  // Throws if there are no results, before a lock file is made.
    const Descriptor lock = folder.lock_for_publishing();
    Ledger ledger = folder.ledger();
    warn_of_recovery(folder, ledger);
    OverrideSheet sheet = folder.overrides(ledger);
    const PartOfStudent which = {StudentIndex(ledger).search(student_), find_part(ledger, part_)};
    LedgerEntry& entry = ledger.students[which.first];
    const LedgerPart& part = ledger.parts[which.second];
    if (!remove_) {
      sheet.set(ledger, {{which, {read_points(points_, part.points.nearest()), reason_}}});
    } else if (sheet.remove(ledger, which)) {
      log_removal(ledger, which);
    } else {
      throw InputError(fmt::format("{} has no override of {}", entry.label(), part.name));
    }
    entry.bases.erase(part.name);  // The teacher has seen the files as they are now.

    const auto published =
        folder.publish(std::move(ledger), sheet, ResultsFolder::Occasion::overrides);
    print_warnings(published.warnings);
    const StudentResult& student = published.results.students[which.first];
    fmt::print("{}", show_outcome(student, student.parts[which.second]));
    return Exit::done;
  }

 private:
  void check_usage() const {
    if (remove_ != points_.empty()) {
      throw InputError("give either POINTS or --remove");
    }
    if (!remove_ && cell_text(reason_).empty()) {
      throw InputError("an override needs a --reason");
    }
  }

  std::string results_;
  std::string student_;
  std::string part_;
  std::string points_;
  std::string reason_;
  bool remove_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> override_command() {
  return std::make_unique<OverrideCommand>();
}

}  // namespace grader::cli
