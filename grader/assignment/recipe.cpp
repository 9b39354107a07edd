#include "grader/assignment/recipe.hpp"

#include <algorithm>

#include "grader/steps/collections.hpp"

namespace grader {
namespace {

using Kind = Type::Kind;

std::optional<steps::Value> as_collection(const steps::Value& value, const Type& type) {
  steps::Values items;
  for (const steps::IteratorPtr each = iterate(value); const auto item = each->next();) {
    const std::size_t position = type.kind == Kind::tuple ? items.size() : 0;
    const auto typed =
        position < type.items.size() ? as_type(*item, type.items[position]) : std::nullopt;
    if (!typed) {
      return std::nullopt;
    }
    items.push_back(*typed);
  }
  if (type.kind == Kind::tuple) {
    return items.size() == type.items.size() ? std::optional(make_tuple(items)) : std::nullopt;
  }
  return type.kind == Kind::set ? make_set(items) : make_list(items);
}

std::optional<steps::Value> as_dict(const steps::Entries& entries, const Type& type) {
  std::vector<std::pair<steps::Value, steps::Value>> typed;
  for (const auto& [key, item] : entries) {
    const auto typed_key = as_type(key, type.items[0]);
    const auto typed_item = as_type(item, type.items[1]);
    if (!typed_key || !typed_item) {
      return std::nullopt;
    }
    typed.emplace_back(*typed_key, *typed_item);
  }
  return make_dict(typed);
}

}  // namespace

std::string old_name(const std::string& parameter) {
  return "old_" + parameter;
}

bool Condition::is_about(const Declaration& declared) const {
  const auto is_known = [&](const std::string& name) {
    return (name == "self" && declared.kind == Declaration::Kind::method) ||
           (name == result_name && declared.result.kind != Kind::none) ||
           std::ranges::any_of(declared.parameters, [&](const Parameter& each) {
             return name == each.name || name == old_name(each.name);
           });
  };
  return declared.kind != Declaration::Kind::attribute &&
         (only.empty() || only == declared.name || only == declared.full_name()) &&
         std::ranges::all_of(names, is_known);
}

std::vector<std::string> input_names(const Declaration& declared, const std::string& parameter) {
  return {declared.full_name() + "." + parameter, declared.name + "." + parameter, parameter};
}

Domain Recipe::domain_of(const Declaration& declared, const std::string& parameter) const {
  for (const std::string& name : input_names(declared, parameter)) {
    if (const auto found = inputs.find(name); found != inputs.end()) {
      return found->second;
    }
  }
  return {};
}

bool is_graph(const Type& type) {
  return type.kind == Kind::object && type.class_name == "DiGraph";
}

std::set<std::string> classes_in_arguments(const Part& part, const Exercise& exercise) {
  std::set<std::string> found;
  std::vector<const Type*> pending;
  const auto add_parameters = [&](const auto& is_wanted) {
    for (const Declaration& declared : exercise.interface) {
      for (const Parameter& each : declared.parameters) {
        if (is_wanted(declared)) {
          pending.push_back(&each.type);
        }
      }
    }
  };
  add_parameters([&](const Declaration& each) { return part.owns(each.subject()); });
  while (!pending.empty()) {
    const Type& type = *pending.back();
    pending.pop_back();
    for (const Type& item : type.items) {
      pending.push_back(&item);
    }
    if (type.kind == Kind::object && !part.owns(type.class_name) &&
        found.insert(type.class_name).second) {
      add_parameters([&](const Declaration& each) { return each.owner == type.class_name; });
    }
  }
  return found;
}

std::optional<steps::Value> as_type(const steps::Value& value, const Type& type) {
  const auto only_if = [&](bool fits) { return fits ? std::optional(value) : std::nullopt; };
  switch (type.kind) {
    case Kind::boolean:
      return only_if(value.is<bool>());
    case Kind::integer:
      return only_if(value.is<steps::Int>());
    case Kind::real:
      return value.is<steps::Int>() ? steps::Value(static_cast<double>(value.as<steps::Int>()))
                                    : only_if(value.is<double>());
    case Kind::text:
      return only_if(value.is<steps::Str>());
    case Kind::optional:
      return value.is<steps::None>() ? value : as_type(value, type.items[0]);
    case Kind::list:
    case Kind::set:
    case Kind::tuple:
      return value.is<steps::List>() || value.is<steps::Tuple>() || value.is<steps::Set>()
                 ? as_collection(value, type)
                 : std::nullopt;
    case Kind::dict:
      return value.is<steps::Dict>() ? as_dict(*value.as<steps::Dict>(), type) : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace grader
