#include "grader/cli/publication.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/report/catalogue.hpp"
#include "grader/results/table.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {
namespace {

/// A name such as "exam" comes back every year, so the exercises have a say too.
bool share_an_exercise(const std::vector<LedgerPart>& some, const std::vector<LedgerPart>& others) {
  return std::ranges::find_first_of(some, others, {}, &LedgerPart::exercise,
                                    &LedgerPart::exercise) != some.end();
}

[[noreturn]] void refuse_losses(const Changes& changes) {
  std::vector<Identity> students(changes.losses.size());
  std::ranges::transform(changes.losses, students.begin(), [](const auto& it) { return it.first; });
  throw Fault(show_students("regrade.losses", students) + say(changes.losses.front().second) +
              "\n" + say({"regrade.nothing_lost"}));
}

}  // namespace

void refuse_another_assignment(const ResultsFolder& folder, const std::optional<Ledger>& before,
                               const std::string& name, const std::vector<LedgerPart>& parts) {
  const std::string theirs = before ? before->assignment : folder.assignment();
  if ((!theirs.empty() && theirs != name) || (before && !share_an_exercise(before->parts, parts))) {
    throw InputError(folder.path(),
                     fmt::format("holds the results of another assignment, \"{}\"; choose "
                                 "another folder, or add --force if it was only renamed",
                                 theirs));
  }
}

std::optional<Changes> follow_on(const ResultsFolder& folder, Ledger& ledger,
                                 const OverrideSheet& sheet, bool force) {
  auto before = folder.find_ledger();
  if (!before) {
    return std::nullopt;
  }
  Changes changes = succeed(std::move(*before), ledger, sheet);
  if (!changes.losses.empty() && !force) {
    refuse_losses(changes);
  }
  return changes;
}

void print_publication(const ResultsFolder& folder, const ResultsFolder::Published& published,
                       const std::optional<Changes>& changes, const std::string& work_done,
                       bool is_preview) {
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
