#include <fmt/format.h>
#include <unistd.h>

#include "grader/cli/judging.hpp"
#include "grader/cli/open_results.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/loading/load.hpp"
#include "grader/store/lookup.hpp"
#include "grader/store/repairs.hpp"
#include "grader/tools/repair/proposals.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

class RepairCommand : public Subcommand {
 public:
  Description describe() override {
    return {"repair",
            "Find the smallest edits that make failing code pass, and propose partial credit",
            "grader repair results",
            {results_argument(results_),
             {"STUDENT", &students_, "", "With --accept: whose repairs (default: everyone's)"},
             {"--accept", &accept_, "", "Turn the proposals into overrides"},
             {"--json", &json_, "", "Print the repairs as JSON"},
             {"-j,--jobs", &jobs_, "N", "Searches at a time (default: one for each usable CPU)"},
             judging_.cache_option(),
             judging_.python_option(),
             judging_.no_landlock_option()}};
  }

  Exit run() override {
    if (!accept_ && !students_.empty()) {
      throw InputError("name students only with --accept");
    }
    const ResultsFolder folder = results_folder(results_);
    Ledger ledger = folder.ledger();
    warn_of_recovery(folder, ledger);
    std::optional<repair::Proposals> proposals;
    // Stored proposals can be accepted where the assignment is not at hand.
    if (!accept_ || !folder.has_repairs() || fs::is_directory(ledger.settings.assignment)) {
      named_in(ledger);  // A misspelt name should not wait for the search.
      proposals = search(folder, ledger);
    }

    Descriptor lock = folder.lock_for_publishing();
    ledger = folder.ledger();
    OverrideSheet sheet = folder.overrides(ledger);
    if (proposals) {
      folder.keep_repairs(with_accepted(std::move(proposals->repairs), folder.repairs(),
                                        folder.results(ledger, sheet)));
    }
    std::string summary;
    if (accept_) {
      summary = accept(folder.results(ledger, sheet), ledger, sheet);
    }
    const auto published =
        folder.publish(std::move(ledger), sheet, ResultsFolder::Occasion::overrides);
    lock = Descriptor();
    print_warnings(published.warnings);
    if (json_) {
      fmt::print("{}", repair::repairs_json(published.results));
    } else if (accept_) {
      fmt::print("{}", summary);
    } else {
      fmt::print("{}{}", repair::repairs_text(published.results, Style::of(STDOUT_FILENO)),
                 summary_of(published.results, *proposals));
    }
    return Exit::done;
  }

 private:
  repair::Proposals search(const ResultsFolder& folder, const Ledger& ledger) const {
    const Assignment assignment = load_assignment(ledger.settings.assignment);
    Judge::Options options = judging_.for_strangers();
    options.explain_crashes = false;
    options.secrets = {ledger.settings.submissions, results_};
    if (options.python.empty()) {
      options.python = ledger.settings.python;
    }
    Judge judge(assignment, options);
    return repair::propose_repairs(folder, ledger, judge, static_cast<std::size_t>(jobs_));
  }

  std::set<std::size_t> named_in(const Ledger& ledger) const {
    const StudentIndex index(ledger);
    std::set<std::size_t> named;
    for (const std::string& student : students_) {
      named.insert(index.search(student));
    }
    return named;
  }

  /// Adds an override for each proposal. A part that the teacher has marked stays as it is.
  std::string accept(const ClassResults& results, const Ledger& ledger,
                     OverrideSheet& sheet) const {
    const std::set<std::size_t> named = named_in(ledger);
    Overrides accepted;
    std::string text;
    for (std::size_t i = 0; i < results.students.size(); ++i) {
      const StudentResult& student = results.students[i];
      if (!named.empty() && !named.contains(i)) {
        continue;
      }
      if (!named.empty() && std::ranges::none_of(student.parts, [](const PartResult& part) {
            return part.repair.has_value();
          })) {
        throw InputError(student.label() + " has no proposed repair");
      }
      for (std::size_t j = 0; j < student.parts.size(); ++j) {
        const PartResult& part = student.parts[j];
        if (!part.repair || part.repair->is_accepted) {
          continue;
        }
        const bool is_marked = part.overridden || !part.items.empty();
        if (!is_marked) {
          accepted[{i, j}] = {part.repair->proposed, part.repair->reason};
        }
        text += wrapped(say({is_marked ? "repair.accept.kept" : "repair.accept.set",
                             {{"student", student.label()},
                              {"part", part.name},
                              {"proposed", part.repair->proposed.text()},
                              {"max", part.max.text()}}}),
                        0);
      }
    }
    if (!accepted.empty()) {
      sheet.set(ledger, accepted);
    }
    return text + say(counted("repair.accept.count", accepted.size())) + "\n";
  }

  std::string summary_of(const ClassResults& results, const repair::Proposals& proposals) const {
    std::size_t repaired = 0;
    bool is_any_open = false;
    for (const StudentResult& student : results.students) {
      for (const PartResult& part : student.parts) {
        repaired += part.repair ? 1U : 0U;
        is_any_open = is_any_open || (part.repair && !part.overridden);
      }
    }
    const std::string text = wrapped(say({"repair.summary",
                                          {{"repaired", std::to_string(repaired)},
                                           {"parts", std::to_string(proposals.parts)},
                                           {"searches", std::to_string(proposals.searches)}}}),
                                     0);
    return is_any_open
               ? text + wrapped(say({"repair.next", {{"results", shell_quoted(results_)}}}), 0)
               : text;
  }

  std::string results_;
  std::vector<std::string> students_;
  bool accept_ = false;
  bool json_ = false;
  int jobs_ = static_cast<int>(usable_cpus());
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> repair_command() {
  return std::make_unique<RepairCommand>();
}

}  // namespace grader::cli
