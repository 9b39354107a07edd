#include "grader/cli/open_results.hpp"

#include <fmt/format.h>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/pages.hpp"
#include "grader/store/shard.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {

ResultsFolder results_folder(const std::string& folder) {
  return {folder, {write_pages, pages::page_paths}};
}

void print_warnings(const std::vector<Message>& warnings) {
  for (const Message& warning : warnings) {
    fmt::print(stderr, "warning: {}\n", say(warning));
  }
}

void warn_of_recovery(const ResultsFolder& folder, const Ledger& ledger) {
  if (ledger.provenance != Ledger::Provenance::ledger) {
    print_warnings(
        {{ledger.provenance == Ledger::Provenance::copy ? "results.from_copy" : "results.rebuilt",
          {{"folder", folder.path()}}}});
  }
}

ClassResults open_results(const ResultsFolder& folder, Ledger& ledger) {
  ledger = folder.ledger();
  warn_of_recovery(folder, ledger);
  if (const auto label = ShardLabel::find(folder.path()); label && label->shard.count > 1) {
    print_warnings(
        {{"shard.partial", {{"folder", folder.path()}, {"shard", label->shard.text()}}}});
  }
  const OverrideSheet sheet = folder.overrides(ledger);
  if (folder.is_published(ledger, sheet)) {
    return folder.results(ledger, sheet);
  }
  try {
    const Descriptor lock = folder.lock_for_publishing();
    ledger = folder.ledger();
    auto published =
        folder.publish(ledger, folder.overrides(ledger), ResultsFolder::Occasion::overrides);
    print_warnings(published.warnings);
    ledger = folder.ledger();
    return std::move(published.results);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& fault) {  // Results that are read-only can still be read.
    print_warnings({{"results.outdated", {{"cause", fault.what()}}}});
    return folder.results(ledger, folder.overrides(ledger));
  }
}

Option results_argument(std::string& target) {
  return {"RESULTS", &target, "", "The folder that grade wrote", true};
}

}  // namespace grader::cli
