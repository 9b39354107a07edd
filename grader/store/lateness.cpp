#include "grader/store/lateness.hpp"

#include <algorithm>

#include "grader/sheets/cells.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/lookup.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// A ledger with only the identities of those who hand in now, and of those who did before.
Ledger whole_class(const std::vector<Submission>& everyone, const std::optional<Ledger>& before) {
  Ledger all;
  for (const Submission& each : everyone) {
    all.students.push_back({{each.id, each.name, each.lms, each.group}, each.notes});
  }
  for (std::size_t i = 0; before && i < before->students.size(); ++i) {
    if (with_id(everyone, before->students[i].id) == nullptr) {
      all.students.push_back({StudentIdentity(before->students[i])});
    }
  }
  return all;
}

/// The ids of a group's members, or else of one student.
std::vector<std::string> ids_named(const JsonView& name, const Ledger& all,
                                   const StudentIndex& index) {
  std::vector<std::string> ids;
  for (const LedgerEntry& entry : all.students) {
    if (!entry.group.empty() && folded(entry.group) == folded(name.text())) {
      ids.push_back(entry.id);
    }
  }
  try {
    return ids.empty() ? std::vector{all.students[index.find(name.text())].id} : ids;
  } catch (const InputError& error) {
    name.fail(error.what());
  }
}

/// What the grader noted of how it came by a student's files, for one cause.
std::vector<Message> notes_of(const LedgerEntry& entry, Cause cause) {
  std::vector<Message> notes = entry.run ? entry.run->rescues : std::vector<Message>();
  std::erase_if(notes, [&](const Message& note) { return cause_of(note) != cause; });
  return notes;
}

/// Ties the time to the code that is graded, since the worksheet and the submissions are downloaded
/// apart. Code that was here before is no later than it was then, and code that an older download
/// lacks keeps its own time. New code that comes with the old time keeps the old code's version,
/// which apply() notices, unless it is new only because the teacher chose another file.
Lateness reconciled(Lateness now, const LedgerEntry& entry, const LedgerEntry& was) {
  const Lateness& before = was.lateness.value();
  const bool keeps_time =
      now.time.empty() || before.time < now.time || !notes_of(entry, Cause::earlier_file).empty();
  if (now.code == before.code && keeps_time && !before.time.empty()) {
    return {before.time, before.days_in_moodle, before.code};
  }
  if (!now.time.empty() && now.time == before.time &&
      notes_of(entry, Cause::chosen_file) == notes_of(was, Cause::chosen_file)) {
    now.code = before.code;
  }
  return now;
}

}  // namespace

Deadlines::Deadlines(const Assignment& assignment, const std::vector<Submission>& everyone,
                     const std::optional<Ledger>& before, const std::string& roster)
    : policy_(read_late_policy(JsonView::load(assignment.folder / "assignment.json"))) {
  if (!roster.empty()) {
    times_ = hand_in_times(read_roster(roster));
  }
  if (!policy_ || policy_->extensions.empty()) {
    return;
  }
  const Ledger all = whole_class(everyone, before);
  const StudentIndex index(all);
  for (const auto& [student, deadline] : policy_->extensions) {
    for (const std::string& id : ids_named(student, all, index)) {
      extensions_[id] = std::max(extensions_[id], deadline);
    }
  }
}

void Deadlines::apply(Ledger& ledger, const std::optional<Ledger>& before) const {
  if (policy_) {
    ledger.late_rates = {Fraction(policy_->per_day), Fraction(policy_->cap),
                         policy_->is_of_maximum};
  }
  for (LedgerEntry& entry : ledger.students) {
    if (entry.status == Mark::Status::absent) {
      continue;
    }
    const std::string code = code_under(ledger, entry, "");
    Lateness lateness{.code = code};
    if (const auto found = times_.find(entry.id); found != times_.end()) {
      lateness.time = found->second.time ? clock_text(*found->second.time) : "";
      lateness.days_in_moodle = found->second.days_in_moodle;
    }
    const LedgerEntry* was = before ? with_id(before->students, entry.id) : nullptr;
    Lateness listed = lateness;
    if (was != nullptr && was->lateness) {
      lateness = reconciled(listed, entry, *was);
    }
    judge(entry, listed);
    judge(entry, lateness);
    if (!lateness.doubt && listed.days > lateness.days) {
      lateness.doubt = {"late.same_code", {{"time", listed.time}, {"earlier", lateness.time}}};
    }
    if (policy_ && !lateness.doubt && lateness.code != code) {
      lateness.doubt = {"late.newer_code", {{"time", lateness.time}}};
    }
    if (!lateness.time.empty() || lateness.doubt) {
      entry.lateness = std::move(lateness);
    }
  }
}

void Deadlines::judge(const LedgerEntry& entry, Lateness& lateness) const {
  const bool is_late_in_canvas = has_cause(entry.notes, Cause::late_in_lms);
  const int in_moodle = lateness.days_in_moodle.value_or(0);
  Message doubt{"", {{"time", lateness.time}, {"days", std::to_string(in_moodle)}}};
  const auto time = parse_clock_time(lateness.time);
  if (!policy_) {
    doubt.key = in_moodle > 0 ? "late.in_moodle" : is_late_in_canvas ? "late.in_canvas" : "";
  } else if (!time) {
    doubt.key = is_late_in_canvas          ? "late.in_canvas"
                : entry.lms == Lms::canvas ? ""
                                           : "late.unknown";
  } else {
    const auto extension = extensions_.find(entry.id);
    const bool is_extended = extension != extensions_.end();
    const ClockTime deadline = is_extended ? extension->second : policy_->deadline;
    const auto days =
        static_cast<int>(std::chrono::ceil<std::chrono::days>(*time - deadline).count());
    lateness.deadline = doubt.blanks["deadline"] = clock_text(deadline);
    if (days > lateness.days_in_moodle.value_or(days)) {
      doubt.key = "late.less_in_moodle";
    } else if (days <= 0 && !is_extended && (in_moodle > 0 || is_late_in_canvas)) {
      doubt.key = "late.only_in_lms";
    } else {
      lateness.days = std::max(days, 0);
    }
  }
  if (!doubt.key.empty()) {
    lateness.doubt = std::move(doubt);
  }
}

}  // namespace grader
