#include "grader/output/pages/review.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/repair_view.hpp"
#include "grader/output/pages/wording.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

using Status = Mark::Status;
using Details = std::vector<Detail>;

/// A mark is just under the pass mark if it misses it by at most this share of full marks.
constexpr std::int64_t near_miss_percent = 5;

struct Subject {
  const StudentResult& student;
  const Incidents& incidents;
  Points pass_mark;
};

Detail about_part(const Subject& of, std::size_t part, const Message& message) {
  return {say({"report.about_part", {{"part", of.student.parts[part].name}}}) + say(message), part};
}

Details said(const std::vector<Message>& messages) {
  Details details;
  for (const Message& message : messages) {
    details.emplace_back(say(message), std::nullopt);
  }
  return details;
}

template <Status status>
Details without_mark(const Subject& of) {
  if (of.student.status != status) {
    return {};
  }
  return said({of.student.reason.value_or(Message{"page.status." + name_of(status)})});
}

Details stale_overrides(const Subject& of) {
  Details details;
  for (std::size_t i = 0; i < of.student.parts.size(); ++i) {
    const PartResult& part = of.student.parts[i];
    if (const auto& given = part.overridden; given && given->is_stale) {
      details.push_back(about_part(
          of, i,
          {"report.overridden", {{"score", given->points.text()}, {"reason", given->reason}}}));
    }
  }
  return details;
}

template <auto Incidents::*rules>
Details rules_in(const Subject& of) {
  Details details;
  for (const auto& [part, message] : of.incidents.*rules) {
    details.push_back(about_part(of, part, message));
  }
  return details;
}

template <auto Incidents::*parts>
Details parts_in(const Subject& of) {
  Details details;
  for (const std::size_t part : of.incidents.*parts) {
    details.emplace_back(of.student.parts[part].name, part);
  }
  return details;
}

Details proposed_repairs(const Subject& of) {
  Details details;
  for (std::size_t i = 0; i < of.student.parts.size(); ++i) {
    if (has_proposal(of.student.parts[i])) {
      details.emplace_back(of.student.parts[i].name, i);
    }
  }
  return details;
}

Details near_miss(const Subject& of) {
  const auto& score = of.student.score;
  if (!score || *score >= of.pass_mark ||
      (of.pass_mark.hundredths - score->hundredths) * 100 >
          of.student.max.hundredths * near_miss_percent) {
    return {};
  }
  return said({{"report.near_miss", {{"score", score->text()}, {"pass", of.pass_mark.text()}}}});
}

Details zero(const Subject& of) {
  if (of.student.score != Points{} || of.student.max == Points{}) {
    return {};
  }
  std::set<std::string> verdicts;
  for (const PartResult& part : of.student.parts) {
    verdicts.insert(part.overridden ? say({"report.by_hand"}) : words_for(part.verdict));
  }
  return {{join({verdicts.begin(), verdicts.end()}, ", "), std::nullopt}};
}

struct Test {
  const char* kind;
  bool needs_action;
  Details (*details)(const Subject&);
};

constexpr auto tests = std::to_array<Test>({
    {"not_graded", true, without_mark<Status::not_graded>},
    {"pending", true, without_mark<Status::pending>},
    {"stale", true, stale_overrides},
    {"rules", true, rules_in<&Incidents::undecided_rules>},
    {"doubts", true, [](const Subject& of) { return said(of.student.doubts); }},
    {"rule_only", false, rules_in<&Incidents::broken_rules>},
    {"repairs", false, proposed_repairs},
    {"near_miss", false, near_miss},
    {"zero", false, zero},
    {"time", false, parts_in<&Incidents::timed_out>},
    {"uninitialised", false, parts_in<&Incidents::uninitialised>},
    {"adjusted", false, [](const Subject& of) { return said(of.student.changes_to_total()); }},
    {"rescued", false, [](const Subject& of) { return said(of.student.rescues); }},
    {"notes", false, [](const Subject& of) { return said(of.student.notes); }},
    {"absent", false, without_mark<Status::absent>},
});

void add_once(Students& students, std::size_t student) {
  if (students.empty() || students.back() != student) {
    students.push_back(student);
  }
}

}  // namespace

Points pass_mark_of(const ClassResults& results) {
  return results.pass_mark.value_or(Points{(results.max.hundredths + 1) / 2});
}

std::vector<Concern> review_queue(const ClassResults& results,
                                  const std::vector<Incidents>& incidents) {
  std::vector<Concern> queue;
  for (const Test& test : tests) {
    Concern concern{test.kind, test.needs_action};
    for (std::size_t i = 0; i < results.students.size(); ++i) {
      for (const auto& detail :
           test.details({results.students[i], incidents[i], pass_mark_of(results)})) {
        add_once(concern.details[detail], i);
        add_once(concern.students, i);
      }
    }
    if (!concern.students.empty()) {
      queue.push_back(std::move(concern));
    }
  }
  return queue;
}

}  // namespace grader::pages
