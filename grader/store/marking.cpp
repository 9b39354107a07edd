#include "grader/store/marking.hpp"

#include <algorithm>
#include <set>

#include "grader/feedback/disclosure.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/versions.hpp"

namespace grader {
namespace {

/// `is_attended` says whether the teacher has marked any part. If so, an absent student has handed
/// in nothing for the other parts, and earns nothing for them.
Tally tally_without_run(const LedgerEntry& entry, const LedgerPart& part, bool is_attended) {
  if (entry.status != Mark::Status::absent || !is_attended) {
    return {.verdict = Verdict::pending, .question = entry.reason};
  }
  return {.verdict = Verdict::missing,
          .question =
              part.manual ? std::optional(Message{"manual", {{"part", part.name}}}) : std::nullopt};
}

/// The verdict of an overridden part, which is no longer pending once the teacher has decided it.
Verdict settled(const Tally& tally, bool has_full_marks) {
  if (!tally.question || (tally.verdict != Verdict::pending && tally.verdict != Verdict::passed)) {
    return tally.verdict;
  }
  return has_full_marks ? Verdict::passed : Verdict::wrong_answer;
}

/// Applies an override to the part that was last added to `student`.
void apply(const Override& given, StudentResult& student, const LedgerEntry& entry,
           const LedgerPart& part, const Tally& tally) {
  PartResult& result = student.parts.back();
  result.overridden = {given.reason, false, given.points};
  result.score = given.points;
  result.earned = given.points == result.max ? result.possible : Fraction(given.points);
  result.verdict = settled(tally, given.points == result.max);
  result.reason.reset();

  const auto basis = entry.bases.find(part.name);
  if (basis == entry.bases.end() || basis->second.points != given.points) {
    return;
  }
  if (basis->second.files != entry.files_of(part.exercise)) {
    result.overridden->is_stale = true;
    student.doubts.push_back({"override.stale", {{"part", part.name}}});
  }
  if (basis->second.max != result.max) {
    student.doubts.push_back(
        {"override.rescaled", {{"part", part.name}, {"max", basis->second.max.text()}}});
  }
}

void settle(StudentResult& student, const LedgerEntry& entry, bool is_attended) {
  static_cast<Mark&>(student) = total_of(student.parts);
  if (!entry.run && !is_attended) {
    student.status = entry.status;
    student.reason = entry.reason;
    student.score.reset();
    for (PartResult& part : student.parts) {
      part.score.reset();
      part.verdict = entry.status == Mark::Status::absent ? Verdict::missing : Verdict::pending;
    }
  } else if (!student.score && entry.status == Mark::Status::not_graded) {
    student.status = entry.status;
  }
}

Fraction within(const Fraction& points, const Fraction& max) {
  return std::clamp(points, Fraction(), max);
}

/// Gives the part that was last added to `student` its items and comments, out of `decisions`.
void apply_rubric(const std::vector<const Decision*>& decisions, StudentResult& student,
                  const Ledger& ledger, const std::string& code, const LedgerPart& part,
                  const Tally& tally) {
  using Kind = Decision::Kind;
  PartResult& result = student.parts.back();
  Points sum;
  for (const Decision* each : decisions) {
    if (each->part != part.name) {
      continue;
    }
    if (each->kind == Kind::comment) {
      result.comments.push_back({each->place, each->number, each->text, each->code != code});
    } else if (const Decision* item =
                   find_decision(ledger.decisions, {Kind::item, "", part.name, each->id});
               item != nullptr && each->kind == Kind::applied) {
      result.items.push_back({item->text, item->points, each->code != code});
      sum.hundredths += item->points.hundredths;
    }
  }
  std::ranges::stable_sort(result.comments, {}, [](const LineComment& comment) {
    return std::tie(comment.file, comment.line);
  });
  if (result.items.empty() || (!result.score && !part.manual)) {
    return;
  }
  if (part.manual && !result.overridden) {
    const bool is_from_zero = ledger.decisions.contains({Kind::from_zero, "", part.name});
    result.earned = is_from_zero ? Fraction() : result.possible;
  }
  result.earned = within(result.earned + Fraction(sum), result.possible);
  if (sum.hundredths > 0 && result.earned == Fraction(result.max)) {
    result.earned = result.possible;  // As with an override, 0.33 is all of a third.
  }
  result.score = rounded(result.earned, result.possible);
  result.verdict = settled(tally, result.score == result.max);
  result.reason.reset();
}

/// Takes the late penalty from the sum of the parts, and then adds the adjustments.
void apply_to_total(const std::vector<const Decision*>& decisions, StudentResult& student,
                    const Ledger& ledger, const LedgerEntry& entry) {
  Lateness lateness = entry.lateness.value_or(Lateness());
  Points sum;
  for (const Decision* each : decisions) {
    if (each->kind == Decision::Kind::adjustment) {
      student.adjustments.push_back({each->points, each->text});
      sum.hundredths += each->points.hundredths;
    } else if (each->kind == Decision::Kind::days_late) {
      lateness = {.days = each->number};
    }
  }
  if (lateness.doubt) {
    student.doubts.push_back(*lateness.doubt);
  }
  Fraction penalty;
  if (const auto& rates = ledger.late_rates; rates && lateness.days > 0) {
    const Fraction share = std::min(rates->per_day * Fraction(lateness.days, 1), rates->cap);
    penalty = std::min(share * (rates->is_of_maximum ? student.possible : student.earned),
                       student.earned);
    student.late = {lateness.days, penalty.nearest()};
  }
  if (student.late || sum != Points{}) {  // Gradescope takes `earned` while a manual part is open.
    student.earned = within(student.earned - penalty + Fraction(sum), student.possible);
    if (student.score) {
      student.score = rounded(student.earned, student.possible);
    }
  }
}

void flag_stale(const std::vector<const Decision*>& decisions, StudentResult& student,
                const Ledger& ledger, const LedgerEntry& entry) {
  std::set<std::string> parts;
  for (const Decision* each : decisions) {
    if (is_mark_or_comment(*each) &&
        (each->part.empty() || position_of(ledger.parts, each->part)) &&
        each->code != code_under(ledger, entry, each->part)) {
      parts.insert(each->part);
    }
  }
  for (const std::string& part : parts) {
    student.doubts.push_back(
        {part.empty() ? "decision.stale_total" : "decision.stale", {{"part", part}}});
  }
}

}  // namespace

StudentResult result_of(const Ledger& ledger, std::size_t index, const Overrides& overrides) {
  const LedgerEntry& entry = ledger.students[index];
  StudentResult student{StudentIdentity(entry)};
  student.notes = entry.notes;
  student.previous = entry.previous;
  if (entry.run) {
    student.rescues = entry.run->rescues;
    student.doubts = entry.run->doubts;
  }
  if (entry.is_gone) {
    student.doubts.push_back({entry.run ? "regrade.gone" : "regrade.gone_without_files"});
  }
  const auto decisions = decisions_about(ledger, entry.id);
  const bool is_attended =
      overrides.lower_bound({index, 0}) != overrides.lower_bound({index + 1, 0}) ||
      std::ranges::any_of(decisions, [&](const Decision* each) {
        const auto part = position_of(ledger.parts, each->part);
        return each->kind == Decision::Kind::applied && part && ledger.parts[*part].manual;
      });
  student.parts.reserve(ledger.parts.size());
  for (std::size_t i = 0; i < ledger.parts.size(); ++i) {
    const LedgerPart& part = ledger.parts[i];
    const Tally tally =
        entry.run ? entry.run->tallies[i] : tally_without_run(entry, part, is_attended);
    student.parts.push_back({mark_part(part.name, tally, part.points)});
    student.parts.back().automatic = entry.run ? student.parts.back().score : std::nullopt;
    student.parts.back().alias =
        alias_of_part(part.has_secret_name, i, student_audience(ledger.settings.pages_show_hidden));
    if (const auto found = overrides.find({index, i}); found != overrides.end()) {
      apply(found->second, student, entry, part, tally);
    }
    apply_rubric(decisions, student, ledger, entry.files_of(part.exercise), part, tally);
  }
  settle(student, entry, is_attended);
  apply_to_total(decisions, student, ledger, entry);
  flag_stale(decisions, student, ledger, entry);
  return student;
}

Points max_of(const std::vector<LedgerPart>& parts) {
  Fraction possible;
  for (const LedgerPart& part : parts) {
    possible = possible + part.points;
  }
  return possible.nearest();
}

ClassResults marks_of(const Ledger& ledger, const Overrides& overrides) {
  ClassResults results{.assignment = ledger.assignment,
                       .tests_version = tests_version(ledger.parts),
                       .max = max_of(ledger.parts),
                       .pass_mark = ledger.settings.pass_mark,
                       .pages_show_hidden = ledger.settings.pages_show_hidden};
  for (const LedgerPart& part : ledger.parts) {
    results.parts.push_back(
        {part.name, part.exercise, part.points.nearest(), part.manual, part.is_added()});
  }
  results.students.reserve(ledger.students.size());
  for (std::size_t i = 0; i < ledger.students.size(); ++i) {
    results.students.push_back(result_of(ledger, i, overrides));
  }
  return results;
}

void record_override_bases(Ledger& ledger, const Overrides& overrides) {
  std::vector<std::map<std::string, OverrideBasis>> bases(ledger.students.size());
  for (const auto& [which, given] : overrides) {
    const LedgerEntry& entry = ledger.students[which.first];
    const LedgerPart& part = ledger.parts[which.second];
    const auto known = entry.bases.find(part.name);
    bases[which.first][part.name] =
        known != entry.bases.end() && known->second.points == given.points
            ? known->second
            : OverrideBasis{given.points, part.points.nearest(), entry.files_of(part.exercise)};
  }
  for (std::size_t i = 0; i < bases.size(); ++i) {
    ledger.students[i].bases = std::move(bases[i]);
  }
}

}  // namespace grader
