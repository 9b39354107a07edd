#include "grader/store/outputs.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/records.hpp"
#include "grader/sheets/csv.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson number(const std::optional<Points>& points) {
  return points ? parse_json<OrderedJson>(points->text()) : OrderedJson();
}

std::string cell(const std::optional<Points>& points) {
  return points ? points->text() : "";
}

OrderedJson header(const ClassResults& results) {
  return {{"format", 1},
          {"assignment", results.assignment},
          {"tests_version", results.tests_version},
          {"max", number(results.max)}};
}

OrderedJson part_json(const PartResult& part) {
  OrderedJson json = {{"name", part.name},
                      {"score", number(part.score)},
                      {"max", number(part.max)},
                      {"verdict", name_of(part.verdict)}};
  if (const auto& given = part.overridden) {
    json["override"] = {{"reason", given->reason},
                        {"automatic", number(part.automatic)},
                        {"stale", given->is_stale}};
    if (!part.items.empty()) {
      json["override"]["points"] = number(given->points);
    }
  }
  for (const AppliedItem& item : part.items) {
    json["items"].push_back(
        {{"text", item.text}, {"points", number(item.points)}, {"stale", item.is_stale}});
  }
  for (const LineComment& comment : part.comments) {
    json["comments"].push_back({{"file", comment.file},
                                {"line", comment.line},
                                {"text", comment.text},
                                {"stale", comment.is_stale}});
  }
  return json;
}

OrderedJson summary(const ClassResults& results, const StudentResult& student) {
  OrderedJson json = {{"id", student.id}};
  if (!student.name.empty()) {
    json["name"] = student.name;
  }
  json["status"] = name_of(student.status);
  json["score"] = number(student.score);
  if (student.reason) {
    json["reason"] = say(*student.reason);
  }
  if (const auto& late = student.late) {
    json["late"] = {{"days", late->days}, {"points", number(Points{-late->points.hundredths})}};
  }
  for (const Adjustment& each : student.adjustments) {
    json["adjustments"].push_back({{"points", number(each.points)}, {"reason", each.reason}});
  }
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    json["parts"].push_back(part_json(student.parts[i]));
    if (results.parts[i].is_added) {
      json["parts"].back()["added"] = true;
    }
  }
  return json;
}

/// The cells for the late penalty and for the sum of the adjustments.
std::vector<std::string> total_cells(const StudentResult& student) {
  Points sum;
  for (const Adjustment& each : student.adjustments) {
    sum.hundredths += each.points.hundredths;
  }
  const Points late{student.late ? -student.late->points.hundredths : 0};
  return {student.late && student.score ? late.text() : "",
          student.adjustments.empty() ? "" : sum.text()};
}

OrderedJson record_without_evidence(const ClassResults& results, const StudentResult& student) {
  OrderedJson json = header(results);
  json.update(summary(results, student));
  json["notes"] = sentences(student.notes);
  json["doubts"] = sentences(student.doubts);
  if (const auto& previous = student.previous) {
    json["previous"] = {{"status", name_of(previous->status)},
                        {"score", number(previous->score)},
                        {"max", number(previous->max)}};
  }
  return json;
}

}  // namespace

std::string results_json(const ClassResults& results) {
  OrderedJson json = header(results);
  json["students"] = OrderedJson::array();
  for (const StudentResult& student : results.students) {
    json["students"].push_back(summary(results, student));
  }
  return json_text(json);
}

std::string grades_csv(const ClassResults& results) {
  std::vector<std::string> cells = {"id", "status", "score", "max"};
  for (const ClassPart& part : results.parts) {
    cells.push_back(printable_line(part.name));
  }
  const bool changes_totals = std::ranges::any_of(
      results.students, [](const StudentResult& it) { return it.late || !it.adjustments.empty(); });
  if (changes_totals) {
    cells.insert(cells.end(), {"late penalty", "adjustments"});
  }
  std::string text = csv_row(cells);
  for (const StudentResult& student : results.students) {
    cells = {printable_line(student.id), name_of(student.status), cell(student.score),
             student.max.text()};
    for (const PartResult& part : student.parts) {
      cells.push_back(cell(part.score));
    }
    if (changes_totals) {
      std::ranges::move(total_cells(student), std::back_inserter(cells));
    }
    text += csv_row(cells);
  }
  return text;
}

std::string decided_record(const ClassResults& results, const StudentResult& student) {
  return json_line(record_without_evidence(results, student));
}

std::string record_json(const ClassResults& results, const StudentResult& student) {
  OrderedJson json = record_without_evidence(results, student);
  add_evidence(json, results.evidence(student));
  // json_text() is not used here, since it would take most of the time for a large class.
  return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

std::string record_name(const std::string& id) {
  constexpr std::size_t longest = 200;
  std::string name = abbreviate(id, longest);
  std::ranges::replace_if(
      name, [](char byte) { return byte == '/' || byte == '\0'; }, '_');
  return (name == id ? name : name + sha256(id).substr(0, 16)) + ".json";
}

}  // namespace grader
