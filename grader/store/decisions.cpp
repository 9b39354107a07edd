#include "grader/store/decisions.hpp"

#include <algorithm>
#include <set>

#include "grader/util/hash.hpp"

namespace grader {
namespace {

void take_in_override(Ledger& ledger, const Decision& given, const std::string& time) {
  ledger.override_log.push_back({time, given.student, given.part,
                                 given.is_withdrawn ? std::nullopt : std::optional(given.points),
                                 given.is_withdrawn ? "" : given.text});
  ++ledger.overrides_not_in_sheet;
  const auto which = position_of(ledger, given.student, given.part);
  if (!which) {
    return;
  }
  auto& bases = ledger.students[which->first].bases;
  if (given.is_withdrawn) {
    bases.erase(given.part);
  } else {
    bases[given.part] = {given.points, ledger.parts[which->second].points.nearest(), given.code};
  }
}

}  // namespace

void take_in(Ledger& ledger, const JournalEntry& entry) {
  ledger.journal_serial = entry.serial;
  for (const Decision& decision : entry.decisions) {
    if (decision.kind == Decision::Kind::override) {
      take_in_override(ledger, decision, entry.time);
      continue;
    }
    ledger.decisions.erase(decision);
    if (!decision.is_withdrawn) {
      ledger.decisions.insert(decision);
    }
    if (decision.kind == Decision::Kind::part) {
      settle_added_parts(ledger);
    }
  }
}

std::vector<LedgerPart> own_parts(std::vector<LedgerPart> parts) {
  std::erase_if(parts, [](const LedgerPart& part) { return part.is_added(); });
  return parts;
}

void settle_added_parts(Ledger& ledger) {
  ledger.parts = own_parts(std::move(ledger.parts));
  const std::size_t own = ledger.parts.size();
  auto added = decisions_about(ledger, "");
  std::ranges::stable_sort(added, {}, &Decision::number);
  for (const Decision* each : added) {
    // If the assignment now has a part of that name, that part takes over the decisions.
    if (each->kind == Decision::Kind::part && !position_of(ledger.parts, each->part)) {
      ledger.parts.push_back({each->part, each->place, Fraction(each->points), true});
    }
  }
  for (LedgerEntry& entry : ledger.students) {
    if (entry.run) {
      entry.run->tallies.resize(own);
      for (std::size_t i = own; i < ledger.parts.size(); ++i) {
        entry.run->tallies.push_back(
            {.question = Message{"manual", {{"part", ledger.parts[i].name}}}});
      }
    }
  }
}

std::vector<const Decision*> decisions_about(const Ledger& ledger, const std::string& student) {
  std::vector<const Decision*> found;
  for (auto at = ledger.decisions.lower_bound({.kind = {}, .student = student});
       at != ledger.decisions.end() && at->student == student; ++at) {
    found.push_back(&*at);
  }
  return found;
}

std::string code_under(const Ledger& ledger, const LedgerEntry& entry, const std::string& part) {
  if (const auto at = position_of(ledger.parts, part)) {
    return entry.files_of(ledger.parts[*at].exercise);
  }
  std::vector<std::string> versions;
  versions.reserve(entry.files.size());
  for (const auto& [exercise, version] : entry.files) {
    versions.push_back(version);
  }
  return sha256_of_all(versions);
}

bool is_mark_or_comment(const Decision& decision) {
  return !decision.student.empty() && decision.kind != Decision::Kind::seen &&
         decision.kind != Decision::Kind::apart;
}

std::vector<Message> idle_decisions(const Ledger& ledger) {
  std::set<std::string> lost;
  for (const Decision& each : ledger.decisions) {
    if (!is_mark_or_comment(each)) {
      continue;
    }
    if (with_id(ledger.students, each.student) == nullptr) {
      lost.insert(each.student);
    } else if (!each.part.empty() && !position_of(ledger.parts, each.part)) {
      lost.insert(each.part);
    }
  }
  std::vector<Message> warnings;
  warnings.reserve(lost.size());
  for (const std::string& name : lost) {
    warnings.push_back({"decision.idle", {{"name", name}}});
  }
  return warnings;
}

}  // namespace grader
