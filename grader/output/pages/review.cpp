#include "grader/output/pages/review.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/wording.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

using Status = Mark::Status;
using Texts = std::vector<std::string>;

/// A mark is just under the pass mark if it misses it by at most this share of full marks.
constexpr std::int64_t near_miss_percent = 5;

struct Subject {
  const StudentResult& student;
  const Incidents& incidents;
  Points pass_mark;
};

std::string about_part(const std::string& part, const Message& message) {
  return say({"report.about_part", {{"part", part}}}) + say(message);
}

Texts said(const std::vector<Message>& messages) {
  Texts texts;
  std::ranges::transform(messages, std::back_inserter(texts), say);
  return texts;
}

template <Status status>
Texts without_mark(const Subject& of) {
  if (of.student.status != status) {
    return {};
  }
  return {of.student.reason ? say(*of.student.reason) : words_for(status)};
}

Texts stale_overrides(const Subject& of) {
  Texts texts;
  for (const PartResult& part : of.student.parts) {
    if (part.overridden && part.overridden->is_stale) {
      texts.push_back(about_part(part.name, {"report.overridden",
                                             {{"score", part.score.value_or(Points{}).text()},
                                              {"reason", part.overridden->reason}}}));
    }
  }
  return texts;
}

Texts undecided_rules(const Subject& of) {
  Texts texts;
  for (const auto& [part, message] : of.incidents.undecided_rules) {
    texts.push_back(about_part(part, message));
  }
  return texts;
}

Texts near_miss(const Subject& of) {
  const auto& score = of.student.score;
  if (!score || *score >= of.pass_mark ||
      (of.pass_mark.hundredths - score->hundredths) * 100 >
          of.student.max.hundredths * near_miss_percent) {
    return {};
  }
  return {say({"report.near_miss", {{"score", score->text()}, {"pass", of.pass_mark.text()}}})};
}

Texts zero(const Subject& of) {
  if (of.student.score != Points{} || of.student.max == Points{}) {
    return {};
  }
  std::set<std::string> verdicts;
  for (const PartResult& part : of.student.parts) {
    verdicts.insert(part.overridden ? say({"report.by_hand"}) : words_for(part.verdict));
  }
  return {join({verdicts.begin(), verdicts.end()}, ", ")};
}

struct Test {
  const char* kind;
  bool needs_action;
  Texts (*details)(const Subject&);
};

constexpr std::array<Test, 12> tests = {{
    {"not_graded", true, without_mark<Status::not_graded>},
    {"pending", true, without_mark<Status::pending>},
    {"stale", true, stale_overrides},
    {"rules", true, undecided_rules},
    {"doubts", true, [](const Subject& of) { return said(of.student.doubts); }},
    {"near_miss", false, near_miss},
    {"zero", false, zero},
    {"time", false, [](const Subject& of) { return of.incidents.timed_out; }},
    {"uninitialised", false, [](const Subject& of) { return of.incidents.uninitialised; }},
    {"rescued", false, [](const Subject& of) { return said(of.student.rescues); }},
    {"notes", false, [](const Subject& of) { return said(of.student.notes); }},
    {"absent", false, without_mark<Status::absent>},
}};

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
      for (const auto& text :
           test.details({results.students[i], incidents[i], pass_mark_of(results)})) {
        add_once(concern.details[text], i);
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
