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
  return points ? OrderedJson::parse(points->text()) : OrderedJson();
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
                        {"automatic", number(given->automatic)},
                        {"stale", given->is_stale}};
  }
  return json;
}

OrderedJson summary(const StudentResult& student) {
  OrderedJson json = {{"id", student.id}};
  if (!student.name.empty()) {
    json["name"] = student.name;
  }
  json["status"] = name_of(student.status);
  json["score"] = number(student.score);
  if (student.reason) {
    json["reason"] = say(*student.reason);
  }
  for (const PartResult& part : student.parts) {
    json["parts"].push_back(part_json(part));
  }
  return json;
}

}  // namespace

std::string results_json(const ClassResults& results) {
  OrderedJson json = header(results);
  json["students"] = OrderedJson::array();
  for (const StudentResult& student : results.students) {
    json["students"].push_back(summary(student));
  }
  return json_text(json);
}

std::string grades_csv(const ClassResults& results) {
  std::vector<std::string> cells = {"id", "status", "score", "max"};
  for (const ClassPart& part : results.parts) {
    cells.push_back(printable_line(part.name));
  }
  std::string text = csv_row(cells);
  for (const StudentResult& student : results.students) {
    cells = {printable_line(student.id), name_of(student.status), cell(student.score),
             student.max.text()};
    for (const PartResult& part : student.parts) {
      cells.push_back(cell(part.score));
    }
    text += csv_row(cells);
  }
  return text;
}

std::string record_json(const ClassResults& results, const StudentResult& student) {
  OrderedJson json = header(results);
  json.update(summary(student));
  json["notes"] = sentences(student.notes);
  json["doubts"] = sentences(student.doubts);
  if (const auto& previous = student.previous) {
    json["previous"] = {{"status", name_of(previous->status)},
                        {"score", number(previous->score)},
                        {"max", number(previous->max)}};
  }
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
