#include "grader/store/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "grader/store/former_ids.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"

namespace grader {
namespace {

/// The file that records the shards' overrides as of the last merge.
fs::path brought_file(const ResultsFolder& destination) {
  return destination.path() / "evidence" / "shard-overrides.csv";
}

std::optional<Override> override_of(const Overrides& overrides, PartOfStudent which) {
  const auto found = overrides.find(which);
  return found == overrides.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Merge::Merge(std::vector<GradedShard> shards)
    : ledger_{.assignment = shards.front().ledger.assignment,
              .settings = shards.front().ledger.settings,
              .parts = shards.front().ledger.parts} {
  struct Place {
    std::size_t shard;
    std::size_t student;
  };
  std::map<std::string, Place> places;
  std::vector<Overrides> given;
  for (const auto& [folder, label, ledger] : shards) {
    for (std::size_t i = 0; i < ledger.students.size(); ++i) {
      places[ledger.students[i].id] = {folders_.size(), i};
    }
    given.push_back(folder.overrides(ledger).resolve(ledger));
    folders_.push_back(folder);
    ledger_.round = std::max(ledger_.round, ledger.round);
  }
  if (places.empty()) {
    throw InputError(folders_.front().path(), "neither this shard nor any other has a student");
  }
  ledger_.students.reserve(places.size());
  for (const auto& [id, place] : places) {
    for (std::size_t part = 0; part < ledger_.parts.size(); ++part) {
      if (const auto found = override_of(given[place.shard], {place.student, part})) {
        overrides_[{ledger_.students.size(), part}] = *found;
      }
    }
    ledger_.students.push_back(std::move(shards[place.shard].ledger.students[place.student]));
    // Earlier runs are not merged. They stay in the shard.
    const auto earlier = std::exchange(ledger_.students.back().earlier, {});
    superseded_.insert(earlier.begin(), earlier.end());
    homes_.push_back(place.shard);
  }
}

std::vector<StudentIdentity> Merge::left_out_of(const Ledger& before) const {
  std::set<std::string> renamed;
  for (const auto& [is, was] : former_ids(before.students, ledger_.students)) {
    renamed.insert(was);
  }
  std::vector<StudentIdentity> students;
  std::ranges::copy_if(before.students, std::back_inserter(students), [&](const LedgerEntry& was) {
    const LedgerEntry* is = with_id(ledger_.students, was.id);
    const bool is_lacking =
        is == nullptr || is->status == Mark::Status::absent ||
        (!was.work.empty() && was.work != is->work && !superseded_.contains(was.work));
    return was.status != Mark::Status::absent && !renamed.contains(was.id) && is_lacking;
  });
  return students;
}

void Merge::copy_evidence(const RunStore& destination) const {
  parallel_for(ledger_.students.size(), usable_cpus(), [&](std::size_t i) {
    destination.copy(ledger_.students[i], folders_[homes_[i]].runs());
  });
}

std::size_t Merge::bring_overrides(OverrideSheet& sheet, const ResultsFolder& destination) const {
  const Overrides present = sheet.resolve(ledger_);
  const Overrides brought = OverrideSheet(brought_file(destination)).resolve_what_fits(ledger_);
  Overrides fresh;
  for (const auto& [which, theirs] : overrides_) {
    const auto ours = override_of(present, which);
    const auto last_time = override_of(brought, which);
    if (theirs == last_time || theirs == ours) {
      continue;
    }
    if (ours && ours != last_time) {
      throw InputError(
          folders_[homes_[which.first]].path() / "overrides.csv",
          fmt::format("overrides {} for {} with {} (\"{}\"), and {} does with {} (\"{}\"); remove "
                      "one of the two",
                      ledger_.parts[which.second].name, ledger_.students[which.first].label(),
                      theirs.points.text(), theirs.reason,
                      (destination.path() / "overrides.csv").string(), ours->points.text(),
                      ours->reason));
    }
    fresh.emplace(which, theirs);
  }
  sheet.set(ledger_, fresh);
  return fresh.size();
}

void Merge::note_overrides(const ResultsFolder& destination) const {
  const fs::path file = brought_file(destination);
  if (overrides_.empty()) {
    fs::remove(file);
    return;
  }
  OverrideSheet sheet;
  sheet.set(ledger_, overrides_);
  replace_file(file, sheet.text());
}

}  // namespace grader
