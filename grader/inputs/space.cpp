#include "grader/inputs/space.hpp"

#include <algorithm>
#include <map>

#include "grader/inputs/recover.hpp"

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;

/// Thrown when no value of some type can be built.
struct Unbuildable {
  std::string cause;
};

bool needs_objects(const Condition& condition, const Declaration& declared) {
  return condition.names.contains("self") ||
         std::ranges::any_of(declared.parameters, [&](const Parameter& each) {
           return condition.names.contains(each.name) && each.type.involves(Type::Kind::object) &&
                  !is_graph(each.type);
         });
}

/// How many objects, and how many collections, enclose a value.
struct Depth {
  int objects = 0;
  int collections = 0;
};

class SpaceBuilder {
 public:
  SpaceBuilder(const Exercise& exercise, const Recipe& recipe)
      : exercise_(exercise), recipe_(recipe) {}

  ValueSpace call(const Declaration& declared, Depth depth = {1}) const {
    ValueSpace shape{.kind = Kind::call, .declared = &declared};
    for (const Parameter& each : declared.parameters) {
      shape.parts.push_back(value(each.type, recipe_.domain_of(declared, each.name), depth));
    }
    for (const Condition& each : recipe_.preconditions) {
      if (each.is_about(declared)) {
        (needs_objects(each, declared) ? shape.guards : shape.preconditions).push_back(&each);
      }
    }
    for (const Condition& each : recipe_.properties) {
      if (declared.owner.empty() && each.is_about(declared)) {
        shape.properties.push_back(&each);
      }
    }
    return shape;
  }

  /// The object under test may use every method. An object passed as an argument uses only the
  /// methods that return None, and objects nested deeper use only constructors.
  ValueSpace object(const std::string& name, const Domain& domain, Depth depth) const {
    constexpr int max_depth = 3;
    ValueSpace shape{
        .kind = Kind::object, .type = {Type::Kind::object, {}, name}, .domain = domain};
    shape.sizes = domain.size.value_or(depth.objects == 0 ? Interval<std::size_t>{1, 10}
                                                          : Interval<std::size_t>{0, 4});
    for (const auto kind : {Declaration::Kind::constructor, Declaration::Kind::method}) {
      for (const Declaration& each : exercise_.interface) {
        const bool is_wanted = kind == Declaration::Kind::constructor || depth.objects == 0 ||
                               (depth.objects == 1 && each.result.kind == Type::Kind::none);
        if (each.owner == name && each.kind == kind && is_wanted && each.name != "__copy__" &&
            depth.objects <= max_depth) {
          try {
            shape.parts.push_back(call(each, {depth.objects + 1}));
          } catch (const Unbuildable&) {  // The class may still be usable through its other calls.
          }
        }
      }
      if (shape.parts.empty()) {
        throw Unbuildable{"no constructor is declared with which to make a " + name};
      }
    }
    return shape;
  }

 private:
  ValueSpace value(const Type& type, const Domain& domain, Depth depth) const {
    static const std::map<Type::Kind, Kind> kinds = {
        {Type::Kind::integer, Kind::integer},   {Type::Kind::real, Kind::real},
        {Type::Kind::text, Kind::text},         {Type::Kind::list, Kind::list},
        {Type::Kind::set, Kind::set},           {Type::Kind::dict, Kind::dict},
        {Type::Kind::iterator, Kind::iterator}, {Type::Kind::optional, Kind::optional},
        {Type::Kind::tuple, Kind::tuple}};
    if (type.kind == Type::Kind::object) {
      return is_graph(type) ? graph(type, domain) : object(type.class_name, domain, depth);
    }
    ValueSpace shape{.type = type, .domain = domain};
    shape.domain.choices = choices(type, domain);
    if (!shape.domain.choices.empty()) {
      return shape;
    }
    if (!kinds.contains(type.kind)) {
      throw Unbuildable{"a parameter has no declared type"};
    }
    shape.kind = kinds.at(type.kind);
    const std::size_t longest = depth.collections > 0 ? 5 : 12;
    shape.sizes = domain.size.value_or(Interval<std::size_t>{0, longest});
    depth.collections += shape.is_collection() ? 1 : 0;
    for (std::size_t i = 0; i < type.items.size(); ++i) {
      const Domain own = domain.items.size() == type.items.size() ? domain.items[i] : Domain();
      shape.parts.push_back(
          value(type.items[i], shape.kind == Kind::optional ? domain : own, depth));
    }
    if (shape.kind == Kind::dict) {
      shape.domain.sorted = true;  // Python then visits the keys in the same order as C++.
      shape.parts = {ValueSpace{.kind = Kind::tuple, .parts = shape.parts}};
    }
    return shape;
  }

  static steps::Values choices(const Type& type, const Domain& domain) {
    steps::Values fitting;
    for (const steps::Value& each : domain.choices) {
      if (const auto typed = as_type(each, type)) {
        fitting.push_back(*typed);
      }
    }
    return fitting.empty() && type.kind == Type::Kind::boolean ? steps::Values{false, true}
                                                               : fitting;
  }

  ValueSpace graph(const Type& type, const Domain& domain) const {
    const auto constructors = exercise_.signatures(type.class_name + ".__init__");
    if (constructors.empty() || constructors[0]->parameters.size() != 2 ||
        constructors[0]->parameters[0].type.kind != Type::Kind::list) {
      return object(type.class_name, domain, {1});  // The teacher's own class called DiGraph.
    }
    ValueSpace node = value(constructors[0]->parameters[0].type.items[0],
                            domain.items.empty() ? Domain() : domain.items[0], {});
    if (node.kind == Kind::text && !node.domain.size) {
      node.sizes = {1, 3};
      node.domain.size = node.sizes;
    }
    const ValueSpace nodes{.kind = Kind::set,
                           .domain = {.size = domain.size},
                           .sizes = domain.size.value_or(Interval<std::size_t>{0, 10}),
                           .parts = {node}};
    const ValueSpace edges{.kind = Kind::set,
                           .parts = {{.kind = Kind::tuple, .parts = {node, node}}}};
    return {.kind = Kind::graph, .type = type, .domain = domain, .parts = {nodes, edges}};
  }

  const Exercise& exercise_;
  const Recipe& recipe_;
};

const Recipe& recipe_of(const Part& part) {
  static const Recipe usual;
  return part.recipe ? *part.recipe : usual;
}

}  // namespace

bool ValueSpace::is_constructor() const {
  return declared != nullptr && declared->kind == Declaration::Kind::constructor;
}

bool ValueSpace::may_be_endless() const {
  return declared->result.kind == Type::Kind::iterator && declared->owner.empty() &&
         std::ranges::none_of(parts, &ValueSpace::is_sized);
}

std::size_t ValueSpace::length_leader(std::size_t position) const {
  const auto& all = declared->parameters;
  const auto leader = std::ranges::find(all, parts[position].domain.same_length, &Parameter::name);
  return leader == all.end() ? position : static_cast<std::size_t>(leader - all.begin());
}

Space::Space(const Assignment& of, const Part& for_part)
    : assignment(of),
      part(for_part),
      exercise(of.exercise_of(for_part)),
      recipe(recipe_of(for_part)) {
  if (!recipe.is_wanted || part.manual || !exercise.has_interface()) {
    obstacle_ = !recipe.is_wanted ? "its \"generate\" is false"
                : part.manual     ? "it is marked by hand"
                                  : "a whole program's input has no declared type";
    return;
  }
  obstacle_ = "it covers no function or class";
  const SpaceBuilder builder(exercise, recipe);
  const auto own = recipe.inputs.find("self");
  for (const std::string& subject : part.covers) {
    try {
      for (const Declaration* function : exercise.signatures(subject)) {
        entries_.push_back(builder.call(*function));
      }
      if (exercise.signatures(subject).empty()) {
        entries_.push_back(
            builder.object(subject, own == recipe.inputs.end() ? Domain() : own->second, {}));
      }
    } catch (const Unbuildable& unbuildable) {
      obstacle_ = unbuildable.cause;
    }
  }
  // Classes used in arguments are temporary entries, so that their examples are collected too.
  const std::size_t own_entries = entries_.size();
  for (const std::string& name : classes_in_arguments(part, exercise)) {
    try {
      entries_.push_back(builder.object(name, {}, {}));
    } catch (const Unbuildable&) {
      continue;
    }
  }
  std::vector<Sample> examples;
  for (const Case& each : of.cases) {
    if (!each.is_generated) {
      std::ranges::move(inputs_in(each, *this), std::back_inserter(examples));
    }
  }
  shown_limits_ = keep_to_examples(std::span(entries_).first(own_entries), examples);
  entries_.resize(own_entries);
}

}  // namespace grader::inputs
