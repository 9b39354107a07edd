#include "grader/tools/review/views.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/teacher_view.hpp"
#include "grader/store/decisions.hpp"
#include "grader/tools/review/requests.hpp"
#include "grader/util/unicode.hpp"

namespace grader::review {
namespace {

using Json = nlohmann::json;

Json text_or_null(const std::optional<Points>& points) {
  return points ? Json(points->text()) : Json();
}

std::string name_of_screen(const MarkedClass& marked, ReviewScreen screen) {
  return screen ? marked.ledger().parts[*screen].name : "";
}

/// The fields of a student's row that a decision can change.
Json marks_in_row(const MarkedClass& marked, std::size_t index, ReviewScreen screen) {
  constexpr std::array standings = {"fine", "to_do", "done"};
  const StudentResult& student = marked.results().students[index];
  Json row;
  row["key"] = marked.key_of(index);
  row["total"] = text_or_null(student.score);
  row["score"] = text_or_null(screen ? student.parts[*screen].score : student.score);
  row["standing"] = standings.at(static_cast<std::size_t>(marked.standing(index, screen)));
  if (screen && student.parts[*screen].repair) {
    row["has_accepted"] = student.parts[*screen].repair->is_accepted;
  }
  return row;
}

Json row_of(const MarkedClass& marked, std::size_t index, ReviewScreen screen) {
  const StudentResult& student = marked.results().students[index];
  const LedgerEntry& entry = marked.ledger().students[index];
  Json row = marks_in_row(marked, index, screen);
  row["id"] = printable_line(student.id);
  row["name"] = printable_line(student.name_or_id());
  row["team"] = printable_line(student.group);
  row["code"] = code_under(marked.ledger(), entry, name_of_screen(marked, screen));
  row["section"] = marked.needs_look(index, screen)       ? "look"
                   : entry.status == Mark::Status::absent ? "absent"
                                                          : "rest";
  if (screen) {
    row["automatic"] = text_or_null(student.parts[*screen].automatic);
    if (const Group& group = marked.group_of(index, *screen); !group.kind.empty()) {
      row["group"] = group.kind + " " + std::to_string(group.first);
    }
    if (const auto& repair = student.parts[*screen].repair) {
      row["repair"] = {{"points", repair->proposed.text()}, {"text", repair->reason}};
    }
  }
  return row;
}

Json decisions_on(const MarkedClass& marked, ReviewScreen screen) {
  const Ledger& ledger = marked.ledger();
  const std::string part = name_of_screen(marked, screen);
  Json decisions = Json::array();
  for (const Decision& each : ledger.decisions) {
    if (each.part == part &&
        (each.student.empty() || with_id(ledger.students, each.student) != nullptr)) {
      decisions.push_back(json_of(each, marked));
    }
  }
  for (const auto& [which, given] : marked.overrides()) {
    if (which.second == screen) {
      const Decision subject{Decision::Kind::override, ledger.students[which.first].id, part};
      decisions.push_back(json_of(marked.find(subject).value(), marked));
    }
  }
  return decisions;
}

/// The texts of the line comments so far, in every part, each with how often it was used.
Json phrases_of(const Ledger& ledger) {
  std::map<std::string, int> uses;
  for (const Decision& each : ledger.decisions) {
    if (each.kind == Decision::Kind::comment) {
      ++uses[each.text];
    }
  }
  return uses;
}

Json lateness_of(const Lateness& lateness) {
  return {{"time", lateness.time},
          {"deadline", lateness.deadline},
          {"days", lateness.days},
          {"days_in_moodle", lateness.days_in_moodle.value_or(0)},
          {"is_in_doubt", lateness.doubt.has_value()}};
}

Json hand_in_of(const MarkedClass& marked, std::size_t index) {
  const StudentResult& student = marked.results().students[index];
  Json json = {
      {"status", words_for(student.status)},
      {"doubts", sentences(student.doubts)},
      {"notes", sentences(student.notes)},
      {"rescues", sentences(student.rescues)},
      {"changes", sentences(student.changes_to_total())},
      {"lateness", lateness_of(marked.ledger().students[index].lateness.value_or(Lateness()))}};
  for (const PartResult& part : student.parts) {
    std::vector<std::string> remarks;
    if (part.overridden) {
      remarks.push_back(part.overridden->reason);
    } else if (part.automatic && part.verdict != Verdict::passed) {
      remarks.push_back(words_for(part.verdict));
    }
    for (const AppliedItem& item : part.items) {
      remarks.push_back(signed_text(item.points) + " " + item.text);
    }
    json["parts"].push_back({{"score", text_or_null(part.score)}, {"remarks", remarks}});
  }
  return json;
}

}  // namespace

Json parts_view(const MarkedClass& marked) {
  const ClassResults& results = marked.results();
  Json parts = Json::array();
  for (std::size_t i = 0; i <= results.parts.size(); ++i) {
    const ReviewScreen screen = i < results.parts.size() ? ReviewScreen(i) : ReviewScreen();
    const ClassPart part = screen ? results.parts[i] : ClassPart{.max = results.max};
    std::map<Standing, int> counts;
    for (std::size_t student = 0; student < results.students.size(); ++student) {
      ++counts[marked.standing(student, screen)];
    }
    parts.push_back({{"name", part.name},
                     {"exercise", part.exercise},
                     {"max", part.max.text()},
                     {"is_manual", part.manual},
                     {"is_added", part.is_added},
                     {"to_do", counts[Standing::to_do]},
                     {"done", counts[Standing::done]}});
  }
  return parts;
}

Json rows_view(const MarkedClass& marked, const std::set<std::size_t>& students,
               ReviewScreen screen) {
  Json rows = Json::array();
  for (const std::size_t student : students) {
    rows.push_back(marks_in_row(marked, student, screen));
  }
  return rows;
}

Json screen_view(const MarkedClass& marked, ReviewScreen screen) {
  const Ledger& ledger = marked.ledger();
  Json json = {{"assignment", ledger.assignment},
               {"part", name_of_screen(marked, screen)},
               {"has_late_policy", ledger.late_rates.has_value()}};
  for (std::size_t student = 0; student < ledger.students.size(); ++student) {
    json["rows"].push_back(row_of(marked, student, screen));
  }
  json["parts"] = parts_view(marked);
  json["decisions"] = decisions_on(marked, screen);
  json["phrases"] = phrases_of(ledger);
  return json;
}

Json work_view(const MarkedClass& marked, std::size_t student, ReviewScreen screen) {
  if (!screen) {
    return hand_in_of(marked, student);
  }
  const ClassResults& results = marked.results();
  const StudentResult& result = results.students[student];
  const LedgerEntry& entry = marked.ledger().students[student];
  const auto question = entry.run ? entry.run->tallies[*screen].question : entry.reason;
  const bool is_about_file = question && question->blanks.contains("choice");
  return {
      {"html", pages::teacher_part(results, result, results.evidence(result), *screen)},
      {"needs_file", is_about_file},
      {"files",
       is_about_file && question->blanks.contains("files") ? question->blanks.at("files") : ""}};
}

}  // namespace grader::review
