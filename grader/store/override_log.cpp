#include "grader/store/override_log.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <map>
#include <set>
#include <span>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/table.hpp"
#include "grader/util/hash.hpp"

namespace grader {
namespace {

NamedOverrides in_force(std::span<const OverrideEvent> log) {
  NamedOverrides overrides;
  for (const OverrideEvent& event : log) {
    if (event.points) {
      overrides[{event.student, event.part}] = {*event.points, event.reason};
    } else {
      overrides.erase({event.student, event.part});
    }
  }
  return overrides;
}

Message about_override(const std::string& key, const std::string& student, const std::string& part,
                       const Override& given) {
  return {key,
          {{"student", student},
           {"part", part},
           {"points", given.points.text()},
           {"reason", given.reason}}};
}

bool is_current(const OverrideSheet& sheet, const Ledger& ledger) {
  return sheet.version() == ledger.sheet_version ||
         (ledger.sheet_version.empty() && sheet.version() == OverrideSheet::untitled);
}

/// The marking page reads an edited sheet before it saves a decision. So a row that is no longer as
/// the grader wrote it is newer than the journal's entries, and stays.
void add_from_journal(OverrideSheet& sheet, const Ledger& ledger) {
  if (ledger.overrides_not_in_sheet == 0) {
    return;
  }
  const std::span log(ledger.override_log);
  const NamedOverrides written = in_force(log.first(log.size() - ledger.overrides_not_in_sheet));
  const Overrides rows = sheet.resolve_what_fits(ledger);
  const auto subjects = sheet.subjects(ledger);
  Overrides given;
  std::set<PartOfStudent> removed;
  for (const OverrideEvent& event : log.last(ledger.overrides_not_in_sheet)) {
    const auto subject = position_of(ledger, event.student, event.part);
    if (!subject) {
      continue;
    }
    const PartOfStudent which = *subject;
    const auto was = written.find({event.student, event.part});
    const bool is_edited = was == written.end()
                               ? subjects.contains(which)
                               : !rows.contains(which) || rows.at(which) != was->second;
    if (is_edited) {
      continue;
    }
    given.erase(which);
    removed.erase(which);
    if (event.points) {
      given[which] = {*event.points, event.reason};
    } else {
      removed.insert(which);
    }
  }
  sheet.remove(ledger, removed);
  sheet.set(ledger, given);
}

}  // namespace

std::string time_now() {
  return fmt::format("{:%F %R} UTC", fmt::gmtime(std::time(nullptr)));
}

void restore_overrides(OverrideSheet& sheet, const Ledger& ledger) {
  if (is_current(sheet, ledger)) {
    add_from_journal(sheet, ledger);
    return;
  }
  const Overrides rows = sheet.resolve_what_fits(ledger);
  const auto subjects = sheet.subjects(ledger);
  std::map<PartOfStudent, const OverrideEvent*> latest;
  std::set<PartOfStudent> known;   // Rows whose points are in the log, so are not new decisions.
  std::set<PartOfStudent> copied;  // Those among them whose reason is in the log too.
  for (const OverrideEvent& event : ledger.override_log) {
    const auto subject = position_of(ledger, event.student, event.part);
    if (!subject) {
      continue;
    }
    const PartOfStudent which = *subject;
    latest[which] = &event;
    if (const auto row = rows.find(which);
        row != rows.end() && event.points && row->second.points == *event.points) {
      known.insert(which);
      if (row->second.reason == event.reason) {
        copied.insert(which);
      }
    }
  }

  const auto moved = sheet.for_unknown_parts(ledger);
  const auto lacks = [&](PartOfStudent which, const Override& given) {
    const auto [first, last] = moved.equal_range(which.first);
    return !subjects.contains(which) &&
           std::none_of(first, last, [&](const auto& row) { return row.second == given; });
  };
  Overrides restored;
  for (const auto& [which, event] : latest) {
    const std::string student = ledger.students[which.first].label();
    if (event->points) {
      const Override given{*event->points, event->reason};
      if (lacks(which, given) || (known.contains(which) && rows.at(which).points != given.points) ||
          (copied.contains(which) && rows.at(which) != given)) {
        restored.emplace(which, given);
        sheet.warnings.push_back(about_override("override.kept", student, event->part, given));
      }
    } else if (known.contains(which)) {
      sheet.remove(ledger, which);
      sheet.warnings.push_back(
          about_override("override.still_removed", student, event->part, rows.at(which)));
    }
  }
  sheet.set(ledger, restored);
}

std::vector<Message> log_overrides(Ledger& ledger, const Overrides& overrides) {
  const std::string time = time_now();
  NamedOverrides before = in_force(ledger.override_log);
  for (const auto& [which, given] : overrides) {
    const std::string& student = ledger.students[which.first].id;
    const std::string& part = ledger.parts[which.second].name;
    if (const auto was = before.extract({student, part}); !was || was.mapped() != given) {
      ledger.override_log.push_back({time, student, part, given.points, given.reason});
    }
  }
  std::vector<Message> warnings;
  for (const auto& [which, given] : before) {
    const auto& [id, part] = which;
    ledger.override_log.push_back({time, id, part});
    const LedgerEntry* student = with_id(ledger.students, id);
    warnings.push_back(about_override("override.deleted",
                                      student != nullptr ? student->label() : id, part, given));
  }
  return warnings;
}

void log_removal(Ledger& ledger, PartOfStudent which) {
  ledger.override_log.push_back(
      {time_now(), ledger.students[which.first].id, ledger.parts[which.second].name});
}

std::string overrides_version(const Ledger& ledger) {
  std::vector<std::string> pieces;
  for (const auto& [which, given] : in_force(ledger.override_log)) {
    pieces.insert(pieces.end(), {which.first, which.second, given.points.text(), given.reason});
  }
  return pieces.empty() ? "" : sha256_of_all(pieces).substr(0, 12);
}

std::string show_override_log(const Ledger& ledger, const std::string& student) {
  std::string text;
  for (const OverrideEvent& event : ledger.override_log) {
    if (event.student == student) {
      const Message what =
          about_override(event.points ? "override.log_set" : "override.log_removed", student,
                         event.part, {event.points.value_or(Points{}), event.reason});
      text += indented(event.time + (event.time.empty() ? "" : "  ") + say(what), 2);
    }
  }
  return text.empty() ? "" : "\n" + say({"override.log"}) + "\n" + text;
}

}  // namespace grader
