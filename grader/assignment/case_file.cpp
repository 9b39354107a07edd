#include "grader/assignment/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/assignment/check_format.hpp"
#include "grader/assignment/fields.hpp"
#include "grader/steps/value_json.hpp"
#include "grader/util/json_text.hpp"

namespace grader {
namespace {

StandIn read_stand_in(const JsonView& field) {
  field.allow_keys({"function", "args", "result", "changed", "printed"});
  StandIn stand_in{.function = field.at("function").text(),
                   .answer = {.result = read_value(field.at("result")),
                              .printed = field.text_or_empty("printed")}};
  std::vector<std::string> positions;
  for (const auto& argument : field.at("args").items()) {
    positions.push_back(std::to_string(positions.size()));
    stand_in.arguments.push_back(read_value(argument));
  }
  if (const auto changed = field.find("changed")) {
    changed->allow_keys(positions);
    for (std::size_t position = 0; position < positions.size(); ++position) {
      if (const auto value = changed->find(positions[position])) {
        stand_in.answer.changed.push_back({position, read_value(*value)});
      }
    }
  }
  return stand_in;
}

bool is_declared(const steps::Callee& callee, const Assignment& assignment) {
  return std::ranges::any_of(assignment.exercises, [&](const Exercise& exercise) {
    return (callee.exercise.empty() || callee.exercise == exercise.name) &&
           exercise.declares(callee.name);
  });
}

steps::Code read_code(const JsonView& field, const Assignment& assignment) {
  try {
    steps::Code code = steps::parse_code(field.raw());
    for (const auto& callee : code.callees) {
      if (!is_declared(callee, assignment)) {
        field.fail(
            fmt::format("\"{}\" is not declared in the interface in assignment.json", callee.name));
      }
    }
    return code;
  } catch (const std::invalid_argument& error) {
    field.fail(error.what());
  }
}

std::vector<std::size_t> read_earlier_steps(const JsonView& step, const std::string& key,
                                            std::size_t index) {
  std::vector<std::size_t> earlier;
  for (const auto& item : step.items_of(key)) {
    earlier.push_back(static_cast<std::size_t>(item.integer(0, 1'000'000)));
    if (earlier.back() >= index) {
      item.fail(fmt::format("\"{}\" of step {} can only name earlier steps", key, index));
    }
  }
  return earlier;
}

void require_right_kind(const Step& step, const Exercise& exercise, const JsonView& field) {
  const CheckFormat* own = step.standalone ? step.standalone->format : nullptr;
  if (own != exercise.format) {
    const CheckFormat::Keys& keys = (own != nullptr ? own : exercise.format)->keys();
    field.fail(fmt::format(R"(the steps of an exercise with a "{}" have a "{}", and no others do)",
                           keys.of_exercise, keys.of_step));
  }
}

/// `earlier` are the steps before it in `parent`, its case.
Step read_step(const JsonView& field, const JsonView& parent, const std::vector<Step>& earlier,
               const AssignmentFiles& files, const Assignment& assignment) {
  constexpr auto own_key = &CheckFormat::Keys::of_step;
  field.allow_keys(with_formats_keys(
      {"line", "source", "want", "raises", "options", "code", "python_only", "part", "check",
       "hidden", "weight", "group", "needs", "after", "stand_ins", "hint", "passes_when_empty"},
      own_key));
  const std::size_t index = earlier.size();
  Step step{.line = static_cast<int>(field.at("line").integer(1, 100'000'000)),
            .source = field.at("source").text(),
            .want = field.text_or_empty("want"),
            .raises = field.text_or_empty("raises"),
            .options = field.texts_of("options"),
            .is_check = field.flag("check"),
            .hidden = field.flag("hidden"),
            .group = field.text_or_empty("group"),
            .hint = field.text_or_empty("hint"),
            .needs = read_earlier_steps(field, "needs", index),
            .after = read_earlier_steps(field, "after", index),
            .passes_when_empty = field.flag("passes_when_empty")};
  if (const CheckFormat* format = format_in(field, own_key)) {
    const StandaloneCheck* previous = earlier.empty() ? nullptr : earlier.back().standalone.get();
    auto check = format->read_step(
        field, parent, previous != nullptr && previous->format == format ? previous : nullptr,
        files);
    check->format = format;
    if (!check->code.empty() && !earlier.empty() && earlier.back().hidden != step.hidden) {
      field.fail("students get a whole file of tests, so hide all of its tests or none");
    }
    step.standalone = std::move(check);
  } else if (field.text_or_empty("python_only").empty()) {
    step.code = read_code(field.at("code"), assignment);
  }
  if (step.is_check || field.find("part")) {
    step.part = read_name_of(field.at("part"), assignment.parts, "part").name;
  }
  if (const Part* part = assignment.find_part(step.part)) {
    require_right_kind(step, assignment.exercise_of(*part), field);
  }
  if (const auto weight = field.find("weight")) {
    step.weight = read_decimal(*weight, 0.000001, 1'000'000);
  }
  for (const auto& stand_in : field.items_of("stand_ins")) {
    step.stand_ins.push_back(read_stand_in(stand_in));
  }
  return step;
}

nlohmann::ordered_json stand_in_json(const StandIn& stand_in) {
  nlohmann::ordered_json json = {{"function", stand_in.function},
                                 {"args", steps::to_json(steps::make_list(stand_in.arguments))},
                                 {"result", steps::to_json(stand_in.answer.result)}};
  for (const auto& [position, value] : stand_in.answer.changed) {
    json["changed"][std::to_string(position)] = steps::to_json(value);
  }
  if (!stand_in.answer.printed.empty()) {
    json["printed"] = stand_in.answer.printed;
  }
  return json;
}

}  // namespace

std::vector<Case> read_case_file(const std::string& name, const AssignmentFiles& files,
                                 const Assignment& assignment) {
  const JsonView file = files.load(name);
  require_known_format(file);
  file.allow_keys({"$schema", "format", "source", "generated", "recipes", "settings", "cases"});
  const std::filesystem::path source = file.at("source").text();
  std::vector<Case> cases;
  for (const auto& listed : file.at("cases").items()) {
    listed.allow_keys(with_formats_keys({"name", "modules", "docstring", "imports", "steps"},
                                        &CheckFormat::Keys::of_case));
    Case& added = cases.emplace_back(Case{.file = name,
                                          .source = source.filename(),
                                          .is_docstring = listed.flag("docstring"),
                                          .imports = listed.texts_of("imports"),
                                          .is_generated = file.flag("generated")});
    for (const auto& module : listed.items_of("modules")) {
      added.modules.push_back(read_name_of(module, assignment.exercises, "exercise").name);
    }
    for (const auto& step_field : listed.at("steps").items()) {
      added.steps.push_back(read_step(step_field, listed, added.steps, files, assignment));
    }
  }
  return cases;
}

std::string with_stand_ins(const std::string& text, const std::string& file,
                           const Assignment& assignment) {
  auto json = parse_json<nlohmann::ordered_json>(text);
  auto written = json.at("cases").begin();
  for (const Case& each : assignment.cases) {
    if (each.file != file) {
      continue;
    }
    auto& steps = (written++)->at("steps");
    for (std::size_t i = 0; i < each.steps.size(); ++i) {
      if (!each.steps[i].options.empty()) {
        steps[i]["options"] = each.steps[i].options;
      }
      steps[i].erase("stand_ins");
      for (const StandIn& stand_in : each.steps[i].stand_ins) {
        steps[i]["stand_ins"].push_back(stand_in_json(stand_in));
      }
    }
  }
  return json_text(json);
}

}  // namespace grader
