#include "grader/cli/publication.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/cli/open_results.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/store/table.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {
namespace {

/// Tells apart assignments of the same name, since a name such as "exam" is used every year.
bool share_an_exercise(const std::vector<LedgerPart>& some, const std::vector<LedgerPart>& others) {
  return std::ranges::find_first_of(some, others, {}, &LedgerPart::exercise,
                                    &LedgerPart::exercise) != some.end();
}

[[noreturn]] void refuse_losses(const Changes& changes) {
  std::vector<StudentIdentity> students(changes.losses.size());
  std::ranges::transform(changes.losses, students.begin(), [](const auto& it) { return it.first; });
  throw Fault(show_students("regrade.losses", students) + say(changes.losses.front().second) +
              "\n" + say({"regrade.nothing_lost"}));
}

}  // namespace

void refuse_another_assignment(const ResultsFolder& folder, const std::optional<Ledger>& before,
                               const std::string& name, const std::vector<LedgerPart>& parts) {
  // A rebuilt ledger does not know its parts' exercises.
  if (before && (before->assignment != name || (before->provenance != Ledger::Provenance::rebuilt &&
                                                !share_an_exercise(before->parts, parts)))) {
    throw InputError(folder.path(),
                     fmt::format("holds the results of another assignment, \"{}\"; choose "
                                 "another folder, or add --force if it was only renamed",
                                 before->assignment));
  }
}

std::optional<Changes> follow_on(const ResultsFolder& folder, std::optional<Ledger> before,
                                 Ledger& ledger, OverrideSheet& sheet, bool force) {
  if (!before) {
    return std::nullopt;
  }
  warn_of_recovery(folder, *before);
  if (before->provenance == Ledger::Provenance::rebuilt) {
    for (LedgerPart& part : before->parts) {  // results.json has no exercises, and rounds points.
      if (const auto at = position_of(ledger.parts, part.name)) {
        const LedgerPart& now = ledger.parts[*at];
        part.exercise = now.exercise;
        part.points = part.points.nearest() == now.points.nearest() ? now.points : part.points;
      }
    }
  }
  Changes changes = succeed(std::move(*before), ledger, sheet, folder.repairs());
  if (!changes.losses.empty() && !force) {
    refuse_losses(changes);
  }
  return changes;
}

void print_publication(const ResultsFolder& folder, const ResultsFolder::Published& published,
                       const std::optional<Changes>& changes, const std::string& work_done,
                       bool is_preview) {
  print_warnings(published.warnings);
  const Style style = Style::of(STDOUT_FILENO);
  const ClassResults& results = published.results;
  std::string news = work_done + (changes ? show_changes(*changes, is_preview, style) : "");
  if (!published.history.empty()) {
    news += say({"regrade.history", {{"file", published.history}}}) + "\n";
  }
  if (results.students.empty()) {
    fmt::print("{}", news);
    return;
  }
  fmt::print("{}\n{}{}{}\n{}\n", show_table(results, style), news, news.empty() ? "" : "\n",
             show_overview(results, style),
             say({is_preview ? "results.dry_run" : "results.where",
                  {{"folder", folder.path()}, {"report", folder.path() / "report.html"}}}));
}

Exit exit_for(const ClassResults& results, const Threshold& threshold) {
  const Exit exit = threshold.enforce(results);
  return std::ranges::count(results.students, Mark::Status::not_graded, &StudentResult::status) > 0
             ? Exit::fault
             : exit;
}

}  // namespace grader::cli
