#include "grader/cli/open_results.hpp"

#include <fmt/format.h>

#include "grader/pages/pages.hpp"
#include "grader/report/catalogue.hpp"
#include "grader/results/shard.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {

ResultsFolder results_folder(const std::string& folder) {
  return {folder, write_pages};
}

ClassResults open_results(const std::string& folder) {
  Ledger ledger;
  return open_results(results_folder(folder), ledger);
}

ClassResults open_results(const ResultsFolder& folder, Ledger& ledger) {
  ledger = folder.ledger();
  if (const auto label = ShardLabel::find(folder.path()); label && label->shard.count > 1) {
    fmt::print(stderr, "warning: {}\n",
               say({"shard.partial", {{"folder", folder.path()}, {"shard", label->shard.text()}}}));
  }
  const OverrideSheet sheet = folder.overrides();
  if (folder.is_published(ledger, sheet)) {
    return folder.results(ledger, sheet);
  }
  try {
    const Descriptor lock = folder.lock_for_publishing();
    ledger = folder.ledger();
    return folder.publish(ledger, folder.overrides(), ResultsFolder::Occasion::hand_edit).results;
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& fault) {  // Results that are read-only can still be read.
    fmt::print(stderr, "warning: {}\n", say({"results.outdated", {{"cause", fault.what()}}}));
    return folder.results(ledger, folder.overrides());
  }
}

Option results_argument(std::string& target) {
  return {"RESULTS", &target, "", "The folder that grade wrote", true};
}

}  // namespace grader::cli
