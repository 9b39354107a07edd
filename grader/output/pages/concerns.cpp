#include "grader/output/pages/concerns.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

/// A mark is just under the pass mark if it misses it by at most this share of full marks.
constexpr std::int64_t near_miss_percent = 5;

bool rests_on_uninitialised(const CheckEvidence& check) {
  return check.failure && has_cause(check.failure->hints, Cause::uninitialised);
}

/// Adds what a part's mark does not show. An override settles all of it, until it goes stale.
void add_part_concerns(const PartResult& part, std::size_t index, const PartEvidence& evidence,
                       StudentConcerns& found) {
  const auto add = [&](const char* kind, const Message& message) {
    found.insert({kind, {say({"report.about_part", {{"part", part.name}}}) + say(message), index}});
  };
  if (const auto& given = part.overridden) {
    if (given->is_stale) {
      add("stale",
          {"report.overridden", {{"score", given->points.text()}, {"reason", given->reason}}});
    }
    return;
  }
  if (part.has_proposal()) {
    found.insert({"repairs", {part.name, index}});
  }
  if (std::ranges::count(evidence.checks, Verdict::time_limit, &CheckEvidence::verdict) > 0) {
    found.insert({"time", {part.name, index}});
  }
  if (std::ranges::any_of(evidence.checks, rests_on_uninitialised)) {
    found.insert({"uninitialised", {part.name, index}});
  }
  for (const RuleEvidence& rule : evidence.rules) {
    if (rule.verdict == Verdict::pending) {
      add("rules", rule.message);
    } else if (std::ranges::all_of(evidence.checks, std::logical_not(), &CheckEvidence::failure)) {
      add("rule_only", rule.message);
    }
  }
}

}  // namespace

Points pass_mark_of(const ClassResults& results) {
  return results.pass_mark.value_or(Points{(results.max.hundredths + 1) / 2});
}

StudentConcerns concerns_about(const StudentResult& student, const StudentEvidence& evidence,
                               Points pass_mark) {
  StudentConcerns found;
  const auto add = [&](const std::string& kind, const std::vector<Message>& messages) {
    for (const Message& message : messages) {
      found.insert({kind, {say(message), std::nullopt}});
    }
  };
  if (const std::string status = name_of(student.status); student.status != Mark::Status::graded) {
    add(status, {student.reason.value_or(Message{"page.status." + status})});
  }
  add("doubts", student.doubts);
  add("adjusted", student.changes_to_total());
  add("rescued", student.rescues);
  add("notes", student.notes);
  if (const auto& score = student.score; score && *score < pass_mark &&
                                         (pass_mark.hundredths - score->hundredths) * 100 <=
                                             student.max.hundredths * near_miss_percent) {
    add("near_miss",
        {Message{"report.near_miss", {{"score", score->text()}, {"pass", pass_mark.text()}}}});
  }
  std::set<std::string> verdicts;
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    const PartResult& part = student.parts[i];
    add_part_concerns(part, i, evidence.parts.at(i), found);
    verdicts.insert(part.overridden ? say({"report.by_hand"}) : words_for(part.verdict));
  }
  if (student.score == Points{} && student.max != Points{}) {
    found.insert({"zero", {join({verdicts.begin(), verdicts.end()}, ", "), std::nullopt}});
  }
  return found;
}

std::vector<Concern> review_queue(const std::vector<StudentConcerns>& students) {
  std::vector<Concern> queue = {
      {"not_graded", true}, {"pending", true}, {"stale", true}, {"rules", true}, {"doubts", true},
      {"rule_only"},        {"repairs"},       {"near_miss"},   {"zero"},        {"time"},
      {"uninitialised"},    {"adjusted"},      {"rescued"},     {"notes"},       {"absent"}};
  for (std::size_t i = 0; i < students.size(); ++i) {
    for (const auto& [kind, detail] : students[i]) {
      Concern& concern = *std::ranges::find(queue, kind, &Concern::kind);
      for (Students* listed : {&concern.students, &concern.details[detail]}) {
        if (listed->empty() || listed->back() != i) {
          listed->push_back(i);
        }
      }
    }
  }
  std::erase_if(queue, [](const Concern& concern) { return concern.students.empty(); });
  return queue;
}

}  // namespace grader::pages
