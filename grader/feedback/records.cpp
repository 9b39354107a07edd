#include "grader/feedback/records.hpp"

#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/disclosure.hpp"
#include "grader/feedback/failure.hpp"
#include "grader/util/json_text.hpp"

namespace grader {
namespace {

using Json = nlohmann::ordered_json;

Json check_json(const CheckEvidence& check) {
  Json json = {{"id", check.id},          {"file", check.file},
               {"line", check.step.line}, {"hidden", check.step.hidden},
               {"call", check.step.call}, {"verdict", name_of(check.verdict)}};
  if (!check.group.empty()) {
    json["group"] = check.group;
  }
  if (!check.failure) {
    return json;
  }
  const FailureEvidence& failure = *check.failure;
  if (!check.input.empty()) {
    json["input"] = check.input;
  }
  json["expected"] = failure.expected;
  if (const auto& step = failure.failed_step) {
    json["failed_step"] = {{"line", step->line}, {"call", step->call}};
  } else {
    json["got"] = failure.got;
  }
  if (failure.sides) {
    json["left"] = failure.sides->left;
    json["right"] = failure.sides->right;
  }
  if (failure.stopped) {
    json["message"] = say(*failure.stopped);
  }
  if (failure.remark) {
    json["remark"] = say(*failure.remark);
  }
  if (!failure.hints.empty()) {
    json["hints"] = sentences(failure.hints);
  }
  json["feedback"] = show_failure(check, Style());
  return json;
}

void add_part(Json& json, const PartEvidence& part) {
  json["rules"] = Json::array();
  for (const RuleEvidence& rule : part.rules) {
    json["rules"].push_back(
        {{"rule", rule.rule}, {"verdict", name_of(rule.verdict)}, {"message", say(rule.message)}});
  }
  json["checks"] = Json::array();
  for (const CheckEvidence& check : part.checks) {
    json["checks"].push_back(check_json(check));
  }
}

}  // namespace

void add_evidence(Json& student, const StudentEvidence& evidence) {
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    add_part(student["parts"][i], evidence.parts[i]);
  }
  student["compiler"] = evidence.compiler;
  student["interpreter"] = evidence.interpreter;
  student["failed_examples"] = Json::array();
  for (const CheckEvidence& example : evidence.failed_examples) {
    Json json = check_json(example);
    json.emplace("message", json.value("feedback", ""));
    student["failed_examples"].push_back(json);
  }
  student["exercises"] = Json::array();
  for (const ExerciseEvidence& exercise : evidence.exercises) {
    student["exercises"].push_back({{"name", exercise.name},
                                    {"file", exercise.file},
                                    {"sha256", exercise.sha256},
                                    {"rescues", sentences(exercise.rescues)},
                                    {"notes", sentences(exercise.notes)}});
  }
}

std::string self_check_json(const Assignment& assignment, const SubmissionOutcomes& outcomes,
                            const SubmissionMark& mark, bool public_only) {
  Json json = {{"format", 1},
               {"assignment", assignment.name},
               {"id", outcomes.id},
               {"parts", Json::array()}};
  for (const PartMark& part : mark.parts) {
    json["parts"].push_back({{"name", part.name}, {"verdict", name_of(part.verdict)}});
  }
  add_evidence(json, self_check_evidence(outcomes, &assignment, public_only));
  json["public_only"] = public_only;
  return json_text(json);
}

}  // namespace grader
