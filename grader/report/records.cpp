#include "grader/report/records.hpp"

#include <nlohmann/json.hpp>

#include "grader/report/catalogue.hpp"
#include "grader/report/feedback.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using Json = nlohmann::ordered_json;

Json number(const std::optional<Points>& points) {
  return points ? Json::parse(points->text()) : Json();
}

Json header(const Assignment& assignment) {
  return {{"format", 1}, {"assignment", assignment.name}};
}

Json summary(const Mark& mark) {
  Json student = {{"id", mark.id}, {"status", name_of(mark.status)}, {"score", number(mark.score)}};
  if (mark.reason) {
    student["reason"] = say(*mark.reason);
  }
  student["parts"] = Json::array();
  for (const PartMark& part : mark.parts) {
    student["parts"].push_back({{"name", part.name},
                                {"score", number(part.score)},
                                {"max", number(part.max)},
                                {"verdict", name_of(part.verdict)}});
  }
  return student;
}

Json check_json(const Outcome& outcome) {
  const Step& check = *outcome.check;
  const Attempt& attempt = outcome.attempt;
  Json json = {{"file", outcome.where->source},
               {"line", check.line},
               {"hidden", check.hidden},
               {"call", check.source},
               {"verdict", name_of(outcome.verdict())}};
  if (!check.group.empty()) {
    json["group"] = check.group;
  }
  if (outcome.verdict() == Verdict::passed) {
    return json;
  }
  json["expected"] = expected_text(check);
  if (attempt.step == &check) {
    json["got"] = printable(attempt.got);
  } else {
    json["failed_step"] = {{"line", attempt.step->line}, {"call", attempt.step->source}};
  }
  if (attempt.sides) {
    json["left"] = printable(attempt.sides->left);
    json["right"] = printable(attempt.sides->right);
  }
  if (attempt.stopped) {
    json["message"] = say(*attempt.stopped);
  }
  json["feedback"] = show_failure(outcome, Style());
  return json;
}

Json with_evidence(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                   const Mark& mark) {
  Json json = header(assignment);
  json.update(summary(mark));
  json["max"] = number(mark.max);
  for (std::size_t i = 0; i < outcomes.parts.size(); ++i) {
    Json& part = json["parts"][i];
    part["rules"] = Json::array();
    for (const Finding& finding : outcomes.parts[i].findings) {
      part["rules"].push_back({{"rule", name_of(finding.rule->kind)},
                               {"verdict", name_of(finding.verdict)},
                               {"message", say(finding.message)}});
    }
    part["checks"] = Json::array();
    for (const Outcome& outcome : outcomes.parts[i].checks) {
      part["checks"].push_back(check_json(outcome));
    }
  }
  json["compiler"] = outcomes.compiler;
  json["interpreter"] = outcomes.interpreter;
  json["failed_examples"] = Json::array();
  for (const Outcome& outcome : outcomes.failed_examples) {
    Json example = check_json(outcome);
    example.emplace("message", show_failure(outcome, Style()));
    json["failed_examples"].push_back(example);
  }
  json["exercises"] = Json::array();
  for (const ExerciseOutcome& exercise : outcomes.exercises) {
    Json notes = Json::array();
    for (const Message& note : exercise.notes) {
      notes.push_back(say(note));
    }
    json["exercises"].push_back({{"name", exercise.exercise->name},
                                 {"file", exercise.file},
                                 {"sha256", exercise.sha256},
                                 {"notes", notes}});
  }
  return json;
}

}  // namespace

std::string results_json(const Assignment& assignment, const std::vector<Mark>& marks) {
  Json json = header(assignment);
  json["max"] = number(marks.front().max);
  for (const Mark& mark : marks) {
    json["students"].push_back(summary(mark));
  }
  return json_text(json);
}

std::string record_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                        const Mark& mark) {
  return json_text(with_evidence(assignment, outcomes, mark));
}

std::string self_check_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                            const Mark& mark, bool public_only) {
  Json json = with_evidence(assignment, outcomes, mark);
  for (const auto* key : {"status", "score", "max", "reason"}) {
    json.erase(key);
    for (Json& part : json["parts"]) {
      part.erase(key);
    }
  }
  json["public_only"] = public_only;
  return json_text(json);
}

}  // namespace grader
