#include "grader/store/shard_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/store/decisions.hpp"
#include "grader/store/versions.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

GradedShard open_shard(const ResultsFolder& folder) {
  const auto label = ShardLabel::find(folder.path());
  if (!label) {
    folder.ledger();  // Throws a better error if there are no results at all.
    throw InputError(folder.path(), "is no shard: it was graded without --shard, or merged");
  }
  if (!label->is_finished) {
    throw InputError(folder.path(),
                     fmt::format("shard {} has not finished; the same `grader grade` resumes it",
                                 label->shard.text()));
  }
  auto ledger = folder.find_ledger();
  if (!ledger || ledger->provenance == Ledger::Provenance::rebuilt ||
      !std::ranges::all_of(ledger->students,
                           [&](const LedgerEntry& entry) { return label->shard.has(entry.id); })) {
    throw InputError(folder.path(), fmt::format("lacks the marks of shard {}; delete it, and grade "
                                                "that shard again",
                                                label->shard.text()));
  }
  return {folder, *label, std::move(*ledger)};
}

void require_each_once(const std::vector<GradedShard>& shards) {
  constexpr std::size_t max_listed = 20;
  const GradedShard& first = shards.front();
  const std::size_t count = first.label.shard.count;
  std::map<std::size_t, fs::path> seen;
  for (const auto& [folder, label, ledger] : shards) {
    if (label.shard.count != count) {
      throw InputError(folder.path(),
                       fmt::format("is shard {}, but {} is one of {} shards", label.shard.text(),
                                   first.folder.path().string(), count));
    }
    if (const auto [twin, is_new] = seen.emplace(label.shard.index, folder.path()); !is_new) {
      throw InputError(folder.path(), fmt::format("shard {} is given twice, here and as {}",
                                                  label.shard.text(), twin->second.string()));
    }
  }
  std::vector<std::string> missing;
  for (std::size_t index = 1; index <= count && missing.size() <= max_listed; ++index) {
    if (!seen.contains(index)) {
      missing.push_back(missing.size() < max_listed ? Shard{index, count}.text() : "…");
    }
  }
  if (!missing.empty()) {
    throw InputError(
        first.folder.path(),
        fmt::format("is one of {} shards, and these are missing: {}", count, join(missing, ", ")));
  }
}

/// Describes a setting in which two shards differ and must not. Empty if there is none.
std::string difference(const Ledger& one, const Ledger& other) {
  const auto differ = [&](auto field) {
    return !std::ranges::equal(own_parts(one.parts), own_parts(other.parts), {}, field, field);
  };
  const GradeSettings& given = one.settings;
  if (one.assignment != other.assignment) {
    return fmt::format(R"(a different assignment ("{}", not "{}"))", one.assignment,
                       other.assignment);
  }
  if (tests_version(one.parts) != tests_version(other.parts)) {
    return fmt::format("different tests (version {}, not {})", tests_version(one.parts),
                       tests_version(other.parts));
  }
  if (differ(&LedgerPart::name)) {
    return "a different order of parts";
  }
  if (differ(&LedgerPart::points)) {
    return "different points";
  }
  if (one.late_rates != other.late_rates) {
    return "a different late policy";
  }
  if (given.choices != other.settings.choices) {
    return "different --choose options";
  }
  if (given.pass_mark != other.settings.pass_mark) {
    return "a different --pass-mark";
  }
  return given.pages_show_hidden == other.settings.pages_show_hidden
             ? ""
             : "a different --hidden-in-pages";
}

[[noreturn]] void refuse(const GradedShard& shard, const std::string& difference,
                         const GradedShard& other, bool can_be_forced) {
  throw InputError(
      shard.folder.path(),
      fmt::format("was graded with {} from {}; grade all the shards alike{}", difference,
                  other.folder.path().string(), can_be_forced ? ", or add --force" : ""));
}

/// Only the runs record the compiler and interpreter used. Reading one run for each hash of tools
/// is enough.
void require_same_tools(const std::vector<GradedShard>& shards) {
  std::set<std::string> seen;
  std::map<std::string, std::pair<std::string, const GradedShard*>> first_by_kind;
  for (const GradedShard& shard : shards) {
    for (const LedgerEntry& entry : shard.ledger.students) {
      if (!entry.run || !seen.insert(entry.run->tools).second) {
        continue;
      }
      const StudentEvidence evidence = shard.folder.runs().run(entry.run->key).evidence;
      for (const auto& [kind, version] :
           {std::pair{"compiler", evidence.compiler}, {"interpreter", evidence.interpreter}}) {
        if (version.empty()) {
          continue;
        }
        const auto& [usual, other] = first_by_kind.try_emplace(kind, version, &shard).first->second;
        if (version != usual) {
          refuse(shard, fmt::format("a different {} ({}, not {})", kind, version, usual), *other,
                 true);
        }
      }
    }
  }
}

}  // namespace

std::vector<GradedShard> open_shards(const std::vector<ResultsFolder>& folders, bool force) {
  std::vector<GradedShard> shards;
  shards.reserve(folders.size());
  std::ranges::transform(folders, std::back_inserter(shards), open_shard);
  std::ranges::stable_sort(shards, {}, [](const GradedShard& it) { return it.label.shard.index; });
  require_each_once(shards);

  const GradedShard& first = shards.front();
  for (const GradedShard& shard : shards) {
    if (const std::string what = difference(shard.ledger, first.ledger); !what.empty()) {
      refuse(shard, what, first, false);
    }
    if (!force && shard.label.roll != first.label.roll) {
      refuse(shard, "a different class or roster", first, true);
    }
    if (!force && shard.label.grader != first.label.grader) {
      refuse(shard, "a different build of the grader", first, true);
    }
  }
  if (!force) {
    require_same_tools(shards);
  }
  return shards;
}

}  // namespace grader
