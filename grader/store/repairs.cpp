#include "grader/store/repairs.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace grader {
namespace {

/// Nothing unless the ledger has the code that was repaired.
std::optional<PartOfStudent> subject_of(const StoredRepair& stored, const Ledger& ledger) {
  const auto which = position_of(ledger, stored.student, stored.part);
  const bool is_same =
      which && ledger.students[which->first].run &&
      stored.code == ledger.students[which->first].files_of(ledger.parts[which->second].exercise);
  return is_same ? which : std::nullopt;
}

Override proposal_of(const StoredRepair& stored, const Ledger& ledger, PartOfStudent which) {
  const Fraction automatic = ledger.students[which.first].run->tallies[which.second].share;
  const Fraction points = ledger.parts[which.second].points;
  return {rounded(points * std::max(stored.share, automatic), points), stored.repair.reason};
}

}  // namespace

void attach_repairs(ClassResults& results, const Ledger& ledger, const StoredRepairs& repairs) {
  for (const StoredRepair& stored : repairs) {
    const auto which = subject_of(stored, ledger);
    if (!which) {
      continue;
    }
    PartResult& result = results.students[which->first].parts[which->second];
    Repair repair = stored.repair;
    // A stale override accepted a repair of earlier code, which may have had the same reason.
    repair.is_accepted = result.overridden && !result.overridden->is_stale &&
                         result.overridden->reason == repair.reason;
    if (repair.is_accepted || stored.tests == ledger.parts[which->second].version) {
      repair.proposed = proposal_of(stored, ledger, *which).points;
      result.repair = std::move(repair);
    }
  }
}

void follow_repairs(const StoredRepairs& repairs, const Ledger& before, const Overrides& given,
                    const Ledger& after, OverrideSheet& sheet) {
  Overrides changed;
  for (const StoredRepair& stored : repairs) {
    const auto was = subject_of(stored, before);
    const auto is = subject_of(stored, after);
    if (was && is && given.contains(*was) && given.at(*was) == proposal_of(stored, before, *was) &&
        given.at(*was) != proposal_of(stored, after, *is)) {
      changed[*is] = proposal_of(stored, after, *is);
    }
  }
  if (!changed.empty()) {
    sheet.set(after, changed);
  }
}

StoredRepairs with_accepted(StoredRepairs found, const StoredRepairs& earlier,
                            const ClassResults& results) {
  std::map<std::pair<std::string, std::string>, StoredRepair> by_part;
  for (const StoredRepair& stored : earlier) {
    const StudentResult* student = with_id(results.students, stored.student);
    const auto part = position_of(results.parts, stored.part);
    if (student != nullptr && part && student->parts[*part].repair.value_or(Repair()).is_accepted) {
      by_part.emplace(std::pair(stored.student, stored.part), stored);
    }
  }
  for (const StoredRepair& stored : std::exchange(found, {})) {
    by_part.emplace(std::pair(stored.student, stored.part), stored);
  }
  for (auto& [key, stored] : by_part) {
    found.push_back(std::move(stored));
  }
  return found;
}

}  // namespace grader
