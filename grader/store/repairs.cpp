#include "grader/store/repairs.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace grader {

void attach_repairs(ClassResults& results, const Ledger& ledger, const StoredRepairs& repairs) {
  for (const StoredRepair& stored : repairs) {
    const LedgerEntry* entry = with_id(ledger.students, stored.student);
    const auto position = position_of(ledger.parts, stored.part);
    if (entry == nullptr || !entry->run || !position) {
      continue;
    }
    const LedgerPart& part = ledger.parts[*position];
    PartResult& result =
        results.students[static_cast<std::size_t>(entry - ledger.students.data())].parts[*position];
    Repair repair = stored.repair;
    // A stale override accepted a repair of earlier code, which may have had the same reason.
    repair.is_accepted = result.overridden && !result.overridden->is_stale &&
                         result.overridden->reason == repair.reason;
    if (stored.code == entry->files_of(part.exercise) &&
        (repair.is_accepted || stored.tests == part.version)) {
      const Fraction share = std::max(stored.share, entry->run->tallies[*position].share);
      repair.proposed = rounded(part.points * share, part.points);
      result.repair = std::move(repair);
    }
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
