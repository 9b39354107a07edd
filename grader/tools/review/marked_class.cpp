#include "grader/tools/review/marked_class.hpp"

#include <algorithm>

#include "grader/store/decisions.hpp"
#include "grader/store/marking.hpp"
#include "grader/store/repairs.hpp"
#include "grader/util/hash.hpp"

namespace grader::review {

MarkedClass::MarkedClass(const ResultsFolder& folder, Ledger ledger, const OverrideSheet& sheet,
                         AnswerHashes& answers)
    : ledger_(std::move(ledger)),
      overrides_(sheet.resolve(ledger_)),
      results_(folder.results(ledger_, sheet)),
      groups_(form_groups(ledger_, results_, answers)) {
  for (const StoredRepair& repair : folder.repairs()) {
    repairs_.emplace(repair.student, repair);
  }
  for (std::size_t i = 0; i < ledger_.students.size(); ++i) {
    keys_.push_back(sha256_of_all({ledger_.assignment, ledger_.students[i].id}).substr(0, 16));
    by_key_[keys_.back()] = i;
    standings_.push_back(standings_of(i));
  }
}

std::size_t MarkedClass::student_with(const std::string& key) const {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) {
    throw InputError("that student is no longer in the results");
  }
  return found->second;
}

ReviewScreen MarkedClass::screen_named(const std::string& part) const {
  const ReviewScreen screen = position_of(ledger_.parts, part);
  if (!screen && !part.empty()) {
    throw InputError("the results have no part \"" + part + "\"");
  }
  return screen;
}

std::optional<Decision> MarkedClass::find(const Decision& like) const {
  if (like.kind != Decision::Kind::override) {
    const Decision* found = find_decision(ledger_.decisions, like);
    return found == nullptr ? std::nullopt : std::optional(*found);
  }
  const std::size_t student = position_with_id(ledger_.students, like.student).value();
  const auto given = overrides_.find({student, screen_named(like.part).value()});
  if (given == overrides_.end()) {
    return std::nullopt;
  }
  return Decision{.kind = like.kind,
                  .student = like.student,
                  .part = like.part,
                  .points = given->second.points,
                  .text = given->second.reason,
                  .code = ledger_.students[student].bases.at(like.part).files};
}

bool MarkedClass::needs_look(std::size_t student, ReviewScreen screen) const {
  const LedgerEntry& entry = ledger_.students[student];
  if (entry.status == Mark::Status::absent) {
    return false;
  }
  if (screen) {
    const PartResult& part = results_.students[student].parts[*screen];
    return part.automatic != part.max;
  }
  return !results_.students[student].doubts.empty() ||
         (entry.lateness && (entry.lateness->days > 0 || entry.lateness->doubt));
}

std::vector<Standing> MarkedClass::standings_of(std::size_t student) const {
  const LedgerEntry& entry = ledger_.students[student];
  const StudentResult& result = results_.students[student];
  const auto decisions = decisions_about(ledger_, entry.id);
  std::vector<Standing> standings;
  for (std::size_t i = 0; i <= ledger_.parts.size(); ++i) {
    const ReviewScreen screen = i < ledger_.parts.size() ? ReviewScreen(i) : ReviewScreen();
    const std::string name = screen ? ledger_.parts[i].name : "";
    bool is_open = !screen && std::ranges::any_of(result.doubts, is_about_decision);
    bool is_decided = false;
    if (screen) {
      const PartResult& part = result.parts[i];
      is_open = (!part.score && result.status != Mark::Status::absent) ||
                (part.overridden && part.overridden->is_stale);
      is_decided = part.overridden.has_value();
    }
    for (const Decision* each : decisions) {
      if (each->part == name && each->kind != Decision::Kind::apart) {
        const bool is_stale = each->code != code_under(ledger_, entry, name);
        is_open = is_open || (is_stale && is_mark_or_comment(*each));
        is_decided = is_decided || !is_stale;
      }
    }
    const bool is_wanted = needs_look(student, screen);
    standings.push_back(is_open || (is_wanted && !is_decided) ? Standing::to_do
                        : is_decided                          ? Standing::done
                                                              : Standing::fine);
  }
  return standings;
}

std::set<std::size_t> MarkedClass::apply(const JournalEntry& entry) {
  take_in(ledger_, entry);
  std::set<std::size_t> affected;
  std::set<std::string> rubrics;
  for (const Decision& each : entry.decisions) {
    const auto student = position_with_id(ledger_.students, each.student);
    if (!student) {
      rubrics.insert(each.part);
      continue;
    }
    affected.insert(*student);
    if (each.kind == Decision::Kind::override) {
      const PartOfStudent which{*student, screen_named(each.part).value()};
      overrides_.erase(which);
      if (!each.is_withdrawn) {
        overrides_[which] = {each.points, each.text};
      }
    }
  }
  for (const std::string& rubric : rubrics) {
    const std::size_t part = screen_named(rubric).value();
    for (std::size_t i = 0; i < results_.students.size(); ++i) {
      if (!results_.students[i].parts[part].items.empty()) {
        affected.insert(i);
      }
    }
  }
  StoredRepairs repairs;
  for (const std::size_t student : affected) {
    results_.students[student] = result_of(ledger_, student, overrides_);
    standings_[student] = standings_of(student);
    const auto [first, last] = repairs_.equal_range(ledger_.students[student].id);
    std::for_each(first, last, [&](const auto& each) { repairs.push_back(each.second); });
  }
  attach_repairs(results_, ledger_, repairs);
  return affected;
}

}  // namespace grader::review
