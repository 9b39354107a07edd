#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/assignment/readers.hpp"
#include "grader/steps/calls.hpp"
#include "grader/steps/source.hpp"

namespace grader {
namespace {

using Calls = std::vector<const Declaration*>;

/// The part's own functions, plus every constructor and method, which may build its arguments.
Calls calls_of(const Part& part, const Exercise& exercise) {
  Calls calls;
  for (const Declaration& declared : exercise.interface) {
    if (declared.kind != Declaration::Kind::attribute &&
        (part.owns(declared.subject()) || !declared.owner.empty())) {
      calls.push_back(&declared);
    }
  }
  return calls;
}

std::vector<std::string> parameter_names(const Calls& calls) {
  std::vector<std::string> names;
  for (const Declaration* declared : calls) {
    for (const Parameter& parameter : declared->parameters) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

void check_same_length(const JsonView& field, const Declaration& declared, const std::string& own) {
  const auto other = std::ranges::find(declared.parameters, field.text(), &Parameter::name);
  if (other == declared.parameters.end() || other->name == own) {
    field.fail(fmt::format("{} has no other parameter \"{}\"{}", declared.full_name(), field.text(),
                           suggestion(field.text(), parameter_names({&declared}))));
  }
  using enum Type::Kind;
  if (std::ranges::count(std::array{text, list, set, dict, iterator, object}, other->type.kind) ==
      0) {
    field.fail(fmt::format("\"{}\" has no length", other->name));
  }
}

std::vector<Type> types_of_input(const JsonView& field, const std::string& name,
                                 const Calls& calls) {
  std::vector<Type> types;
  for (const Declaration* declared : calls) {
    if (name == "self" && !declared->owner.empty()) {
      types.push_back({Type::Kind::object});
    }
    for (const Parameter& parameter : declared->parameters) {
      if (std::ranges::count(input_names(*declared, parameter.name), name) > 0) {
        types.push_back(parameter.type);
        if (const auto other = field.find("same_length")) {
          check_same_length(*other, *declared, parameter.name);
        }
      }
    }
  }
  return types;
}

/// Reads an input's limits. They need suit only the calls that the part uses, if any has `name`.
Domain read_input(const JsonView& field, const std::string& name, const Part& part,
                  const Exercise& exercise) {
  const Calls calls = calls_of(part, exercise);
  const auto classes = classes_in_arguments(part, exercise);
  Calls made = calls;
  std::erase_if(made, [&](const Declaration* each) {
    return !part.owns(each->subject()) && !classes.contains(each->owner);
  });
  std::vector<Type> types = types_of_input(field, name, made);
  if (types.empty()) {
    types = types_of_input(field, name, calls);
  }
  if (types.empty()) {
    field.fail(fmt::format("there is no parameter \"{}\"{}", name,
                           suggestion(name, parameter_names(calls))));
  }
  return read_domain(field, types);
}

std::vector<std::string> keys_of(const JsonView& field) {
  if (!field.raw().is_object()) {
    field.allow_keys({});  // Throws the error that says an object was expected.
  }
  std::vector<std::string> keys;
  for (const auto& entry : field.raw().items()) {
    keys.push_back(entry.key());
  }
  return keys;
}

/// The calls that a kind of condition may be about, and the variables that it may use.
struct Setting {
  Calls calls;
  std::vector<std::string> variables;
};

Condition read_condition(const JsonView& field, const std::string& only, const Setting& setting) {
  Condition condition{.source = field.text(), .only = only, .field = field};
  try {
    for (const std::string& name : steps::free_names(condition.source)) {
      if (std::ranges::count(setting.variables, name) > 0) {
        condition.names.insert(name);
      } else if (!steps::is_builtin(name)) {
        throw std::invalid_argument(fmt::format("\"{}\" is neither a parameter nor a builtin{}",
                                                name, suggestion(name, setting.variables)));
      }
    }
    const auto statement = steps::translate(condition.source, {condition.names}).at(0);
    if (statement.at(0) != "show") {
      throw std::invalid_argument("it is an assignment; to compare, write ==");
    }
    condition.code = steps::parse_code(nlohmann::json::array({nlohmann::json::array(
        {"show",
         nlohmann::json::array({"choose", statement.at(1), nlohmann::json::array({"value", true}),
                                nlohmann::json::array({"value", false})})})}));
  } catch (const std::invalid_argument& error) {
    field.fail(fmt::format("in `{}`: {}", condition.source, error.what()));
  }
  if (std::ranges::none_of(setting.calls, [&](auto* each) { return condition.is_about(*each); })) {
    field.fail(fmt::format("`{}` fits no call{}: one must have all that it names", condition.source,
                           only.empty() ? " of this part" : " to \"" + only + "\""));
  }
  return condition;
}

/// Reads one expression, a list of them, or an object that maps functions and methods to either.
void read_conditions(const JsonView& field, const Setting& setting, std::vector<Condition>& found,
                     const std::string& only = "") {
  if (field.raw().is_object() && only.empty()) {
    for (const std::string& key : keys_of(field)) {
      read_conditions(field.at(key), setting, found, key);
    }
    return;
  }
  for (const JsonView& each : field.raw().is_array() ? field.items() : std::vector{field}) {
    found.push_back(read_condition(each, only, setting));
  }
}

Setting before_calls(const Calls& calls) {
  Setting setting{calls, parameter_names(calls)};
  setting.variables.emplace_back("self");
  return setting;
}

Setting after_functions(Calls calls) {
  std::erase_if(calls, [](const Declaration* each) { return !each->owner.empty(); });
  Setting setting{calls, {result_name}};
  for (const std::string& name : parameter_names(calls)) {
    setting.variables.insert(setting.variables.end(), {name, old_name(name)});
  }
  return setting;
}

}  // namespace

Recipe read_recipe(const JsonView& field, const Part& part, const Exercise& exercise) {
  if (field.raw().is_boolean()) {
    return {.is_wanted = field.raw().get<bool>()};
  }
  field.allow_keys({"seed", "count", "inputs", "requires", "properties"});
  const Calls calls = calls_of(part, exercise);
  Recipe recipe;
  if (const auto seed = field.find("seed")) {
    recipe.seed = static_cast<std::uint64_t>(seed->integer(0, INT64_MAX));
  }
  if (const auto count = field.find("count")) {
    recipe.count = static_cast<std::size_t>(count->integer(1, 500));
  }
  if (const auto inputs = field.find("inputs")) {
    for (const std::string& name : keys_of(*inputs)) {
      recipe.inputs[name] = read_input(inputs->at(name), name, part, exercise);
    }
  }
  if (const auto required = field.find("requires")) {
    read_conditions(*required, before_calls(calls), recipe.preconditions);
  }
  if (const auto properties = field.find("properties")) {
    const Setting setting = after_functions(calls);
    if (setting.calls.empty()) {
      properties->fail("properties are for functions, and this part covers none");
    }
    read_conditions(*properties, setting, recipe.properties);
  }
  return recipe;
}

}  // namespace grader
