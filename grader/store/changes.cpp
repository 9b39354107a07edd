#include "grader/store/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/former_ids.hpp"
#include "grader/store/marking.hpp"
#include "grader/store/table.hpp"

namespace grader {
namespace {

/// One student, before the regrade or after it.
struct StudentState {
  const Ledger& ledger;
  const LedgerEntry& entry;
  const StudentResult& result;

  PreviousMark mark() const { return {result.status, result.score, result.max}; }
};

/// The position in `other` of the ledger's part `at`. A part with another name but the same
/// position, exercise and points is taken to have been renamed.
std::optional<std::size_t> counterpart(const Ledger& ledger, std::size_t at, const Ledger& other) {
  const LedgerPart& part = ledger.parts[at];
  if (const auto named = position_of(other.parts, part.name)) {
    return named;
  }
  const bool is_renamed = !part.is_added() && at < other.parts.size() &&
                          other.parts[at].exercise == part.exercise &&
                          other.parts[at].points == part.points && !other.parts[at].is_added() &&
                          !position_of(ledger.parts, other.parts[at].name);
  return is_renamed ? std::optional(at) : std::nullopt;
}

/// Whether a part's checks treat the same code alike in both ledgers. If they do not, a part with
/// a new name is another part, to which the old one's rubric does not apply.
bool has_same_checks(const Ledger& before, std::size_t was, const Ledger& after, std::size_t is) {
  const std::string& exercise = before.parts[was].exercise;
  return std::ranges::all_of(after.students, [&](const LedgerEntry& entry) {
    const LedgerEntry* old = with_id(before.students, entry.id);
    return old == nullptr || !old->run || !entry.run ||
           old->files_of(exercise) != entry.files_of(exercise) ||
           (old->run->tallies[was].checks == entry.run->tallies[is].checks &&
            old->run->tallies[was].share == entry.run->tallies[is].share);
  });
}

/// Why the tests now give a different mark to a part that both ledgers have.
std::string why_moved(const StudentState& before, const LedgerPart& was, const StudentState& after,
                      const LedgerPart& is) {
  const Run& old_run = *before.entry.run;
  const Run& new_run = *after.entry.run;
  std::string causes;
  const auto add = [&](bool applies, const Message& cause) {
    if (applies) {
      causes += (causes.empty() ? "" : ", ") + say(cause);
    }
  };
  const bool code_changed = before.entry.files_of(is.exercise) != after.entry.files_of(is.exercise);
  const bool tools_changed = old_run.tools != new_run.tools;
  // A different version of the grader may extract different code from the same files.
  add(code_changed, {tools_changed ? "cause.files_or_tools" : "cause.files"});
  add(was.version != is.version, {"cause.tests"});
  add(was.points != is.points,
      {"cause.points", {{"was", was.points.nearest().text()}, {"is", is.points.nearest().text()}}});
  add(tools_changed && !code_changed, {"cause.tools"});
  add(causes.empty() && old_run.work != new_run.work, {"cause.files"});
  add(causes.empty(), {"cause.rerun"});
  return causes;
}

std::vector<Message> part_moves(const StudentState& before, const StudentState& after) {
  std::vector<Message> moves;
  for (std::size_t i = 0; i < after.ledger.parts.size(); ++i) {
    const LedgerPart& part = after.ledger.parts[i];
    const auto at = counterpart(after.ledger, i, before.ledger);
    const auto& score = after.result.parts[i].score;
    if (!at) {
      moves.push_back({"move.new_part", {{"part", part.name}, {"is", show_score(score)}}});
    } else if (const auto& was = before.result.parts[*at].score; was != score) {
      moves.push_back({"move.part",
                       {{"part", part.name},
                        {"was", show_score(was)},
                        {"is", show_score(score)},
                        {"cause", why_moved(before, before.ledger.parts[*at], after, part)}}});
    }
  }
  for (std::size_t i = 0; i < before.result.parts.size(); ++i) {
    const PartResult& part = before.result.parts[i];
    if (!counterpart(before.ledger, i, after.ledger)) {
      moves.push_back({"move.old_part", {{"part", part.name}, {"was", show_score(part.score)}}});
    }
  }
  return moves;
}

/// Why the student's mark changed. Empty if it did not.
std::vector<Message> causes_of(const StudentState& before, const StudentState& after) {
  const bool both_ran = before.entry.run && after.entry.run;
  std::vector<Message> causes = both_ran ? part_moves(before, after) : std::vector<Message>();
  // The same score out of a different maximum is a different mark in the gradebook.
  const bool is_same = before.result.status == after.result.status &&
                       before.result.score == after.result.score &&
                       before.result.out_of(after.result.max) == after.result.score;
  const auto penalty = [](const StudentState& state) {
    return state.result.late.value_or(LatePenalty());
  };
  if (both_ran && !is_same &&
      (penalty(before).days != penalty(after).days ||
       (causes.empty() && penalty(before).points != penalty(after).points))) {
    causes.push_back(
        {"move.late",
         {{"was", penalty(before).points.text()}, {"is", penalty(after).points.text()}}});
  }
  if (!causes.empty() || is_same) {
    return causes;
  }
  if (!both_ran && after.entry.run) {
    return {{"move.was_" + name_of(before.entry.status)}};
  }
  return {after.result.reason.value_or(Message{"move.total"})};
}

void add_shielded(const StudentState& before, const StudentState& after, Changes& changes) {
  for (const PartResult& part : after.result.parts) {
    const auto at = position_of(before.result.parts, part.name);
    if (!part.overridden || !at) {
      continue;
    }
    if (const PartResult& was = before.result.parts[*at];
        was.overridden && was.automatic != part.automatic) {
      changes.shielded.push_back({after.entry,
                                  {"move.shielded",
                                   {{"part", part.name},
                                    {"points", show_score(part.score)},
                                    {"was", show_score(was.automatic)},
                                    {"is", show_score(part.automatic)}}}});
    }
  }
}

using Renames = std::map<std::string, std::string>;

std::string renamed(const std::string& name, const Renames& renames) {
  return renames.contains(name) ? renames.at(name) : name;
}

/// The overrides that applied to the old marks. A row that was edited to follow a renamed part or
/// student no longer fits the old ledger, so its points are taken from that ledger's OverrideBasis.
Overrides overrides_before(const Ledger& before, const Ledger& after, const OverrideSheet& sheet,
                           const Renames& former) {
  Overrides overrides = sheet.resolve_what_fits(before);
  for (const auto& [which, given] : sheet.resolve(after)) {
    const LedgerEntry* entry =
        with_id(before.students, renamed(after.students[which.first].id, former));
    const auto part = counterpart(after, which.second, before);
    if (entry == nullptr || !part) {
      continue;
    }
    if (const auto basis = entry->bases.find(before.parts[*part].name);
        basis != entry->bases.end()) {
      const auto student = static_cast<std::size_t>(entry - before.students.data());
      overrides.try_emplace({student, *part}, Override{basis->second.points, given.reason});
    }
  }
  return overrides;
}

void hand_on(const StudentState& was, const Ledger& ledger, LedgerEntry& after) {
  const LedgerEntry& before = was.entry;
  for (const auto& [name, basis] : before.bases) {
    if (const auto at =
            counterpart(was.ledger, position_of(was.ledger.parts, name).value(), ledger)) {
      after.bases[ledger.parts[*at].name] = basis;
    }
  }
  after.previous = before.previous;
  const bool is_replaced = before.run && (!after.run || after.run->key != before.run->key);
  after.earlier = is_replaced ? std::vector{before.run->key, before.run->work} : before.earlier;
}

}  // namespace

Renames hand_on_decisions(const Ledger& before, Ledger& after) {
  Renames former = former_ids(before.students, after.students);
  Renames new_ids;
  for (const auto& [is, was] : former) {
    new_ids[was] = is;
  }
  Renames new_names;
  Renames with_same_checks;
  for (std::size_t was = 0; was < before.parts.size(); ++was) {
    const std::string& name = before.parts[was].name;
    if (const auto is = counterpart(before, was, after); is && after.parts[*is].name != name) {
      new_names[name] = after.parts[*is].name;
      if (has_same_checks(before, was, after, *is)) {
        with_same_checks[name] = after.parts[*is].name;
      }
    }
  }
  for (OverrideEvent event : before.override_log) {
    event.student = renamed(event.student, new_ids);
    event.part = renamed(event.part, new_names);
    after.override_log.push_back(std::move(event));
  }
  for (Decision decision : before.decisions) {
    decision.student = renamed(decision.student, new_ids);
    decision.part = renamed(decision.part, with_same_checks);
    after.decisions.insert(std::move(decision));
  }
  after.journal_serial = before.journal_serial;
  settle_added_parts(after);
  return former;
}

Changes succeed(Ledger before, Ledger& after, OverrideSheet& sheet, const StoredRepairs& repairs) {
  const Renames former = hand_on_decisions(before, after);
  const Overrides old_overrides = overrides_before(before, after, sheet, former);
  record_override_bases(before, old_overrides);
  const ClassResults old_marks = marks_of(before, old_overrides);
  follow_repairs(repairs, before, old_overrides, after, sheet);
  const ClassResults new_marks = marks_of(after, sheet.resolve(after));

  Changes changes;
  std::set<const LedgerEntry*> staying;
  for (std::size_t i = 0; i < after.students.size(); ++i) {
    LedgerEntry& entry = after.students[i];
    const LedgerEntry* old_entry = with_id(before.students, renamed(entry.id, former));
    if (old_entry == nullptr) {
      changes.joined.push_back(entry);
      continue;
    }
    staying.insert(old_entry);
    const StudentState was{before, *old_entry, *with_id(old_marks.students, old_entry->id)};
    hand_on(was, after, entry);
    const StudentState is{after, entry, new_marks.students[i]};
    if (auto causes = causes_of(was, is); !causes.empty()) {
      entry.previous = was.mark();
      changes.moves.push_back({entry, was.mark(), is.mark(), std::move(causes)});
    }
    add_shielded(was, is, changes);
    if (old_entry->run && is.result.status == Mark::Status::not_graded) {
      changes.losses.emplace_back(entry, *entry.reason);
    }
  }
  for (const LedgerEntry& entry : before.students) {
    if (!staying.contains(&entry)) {
      changes.dropped.push_back(entry);
    }
  }
  return changes;
}

std::string show_mark(const PreviousMark& mark) {
  return mark.score ? say({"mark.score", {{"score", mark.score->text()}, {"max", mark.max.text()}}})
                    : words_for(mark.status);
}

std::string show_changes(const Changes& changes, bool is_preview, const Style& style) {
  const Message title =
      counted(is_preview ? "regrade.would_move" : "regrade.moved", changes.moves.size());
  std::string text = style.strong(say(title)) + "\n";
  for (const Move& move : changes.moves) {
    text += fmt::format("  {}: {} → {}\n", move.student.label(), show_mark(move.before),
                        show_mark(move.after));
    for (const Message& cause : move.causes) {
      text += indented(say(cause), 4);
    }
  }
  for (const auto& [student, message] : changes.shielded) {
    text += indented(student.label() + ": " + say(message), 2);
  }
  return text + show_students("regrade.joined", changes.joined) +
         show_students("regrade.dropped", changes.dropped);
}

}  // namespace grader
