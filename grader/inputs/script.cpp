#include "grader/inputs/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/inputs/views.hpp"
#include "grader/steps/calls.hpp"
#include "grader/steps/source.hpp"
#include "grader/util/text.hpp"

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;
using Role = Line::Role;
using Texts = std::vector<std::string>;
using Bindings = std::map<std::string, std::string>;

/// How many items are read from an iterator that may be endless.
constexpr int items_taken = 20;

/// Writes a call in Python. A special method is written with its operator or builtin.
std::string call_text(const Declaration& declared, const std::string& self,
                      const Texts& arguments) {
  static const std::map<std::string, std::string> special = {
      {"__getitem__", "{0}[{1}]"}, {"__len__", "len({0})"},    {"__contains__", "{1} in {0}"},
      {"__str__", "str({0})"},     {"__repr__", "repr({0})"},  {"__iter__", "iter({0})"},
      {"__eq__", "{0} == {1}"},    {"__ne__", "{0} != {1}"},   {"__lt__", "{0} < {1}"},
      {"__le__", "{0} <= {1}"},    {"__gt__", "{0} > {1}"},    {"__ge__", "{0} >= {1}"},
      {"__add__", "({0} + {1})"},  {"__sub__", "({0} - {1})"}, {"__mul__", "({0} * {1})"},
      {"__mod__", "({0} % {1})"},  {"__neg__", "(-{0})"},      {"__truediv__", "({0} / {1})"},
      {"__call__", "{0}({1})"}};
  const std::string all = join(arguments, ", ");
  if (declared.kind != Declaration::Kind::method) {
    return fmt::format("{}({})", declared.subject(), all);
  }
  if (declared.name == "__setitem__" && arguments.size() == 2) {
    return fmt::format("{}[{}] = {}", self, arguments[0], arguments[1]);
  }
  const auto found = special.find(declared.name);
  return found == special.end() ? fmt::format("{}.{}({})", self, declared.name, all)
                                : fmt::format(fmt::runtime(found->second), self, all);
}

/// Writes a condition, in a comprehension that binds any of its names that are not yet variables.
std::string with_names(const Condition& condition, const Bindings& bindings) {
  Texts names;
  Texts values;
  for (const std::string& name : condition.names) {
    if (const auto found = bindings.find(name); found != bindings.end() && found->second != name) {
      names.push_back(name);
      values.push_back(found->second);
    }
  }
  const char* const form =
      names.size() == 1 ? "[({}) for {} in [{}]][0]" : "[({}) for {} in [({})]][0]";
  return names.empty() ? condition.source
                       : fmt::format(fmt::runtime(form), condition.source, join(names, ", "),
                                     join(values, ", "));
}

class ScriptWriter {
 public:
  explicit ScriptWriter(const Space& space) : space_(space) {
    for (const Declaration& each : space.exercise.interface) {
      vocabulary_.declared[each.subject()] = {each.given ? "" : space.exercise.name,
                                              each.subject()};
    }
  }

  Script write(const Sample& input) && {
    if (input.shape->kind == Kind::call) {
      tested_call(input, "");
      return std::move(script_);
    }
    const std::string self = variable("obj");
    const Type& type = input.shape->type;
    const std::string attributes = attributes_of(self, type, space_);
    const std::string state = attributes.empty() ? view_of(self, type, space_) : attributes;
    for (const Sample& call : input.items) {
      names_ = {self};
      callee_ = call.shape->declared->full_name();
      call_ = static_cast<std::size_t>(&call - input.items.data());
      const bool is_last = &call == &input.items.back();
      if (call_ == 0) {
        add(Role::action, self + " = " + built_call(call, "", {}).first);
      } else {
        tested_call(call, self);
      }
      if (is_last || (call_ > 0 && call.shape->declared->result.kind == Type::Kind::none)) {
        add(Role::look, state);
      }
    }
    return std::move(script_);
  }

 private:
  /// Adds a line. If `meaning` is given, the judge evaluates it in place of `source`.
  void add(Role role, const std::string& source, const Condition* condition = nullptr,
           const std::string& meaning = "") {
    if (!source.empty()) {
      const auto tree = steps::translate(meaning.empty() ? source : meaning, vocabulary_);
      script_.push_back({role,
                         {.source = source, .code = steps::parse_code(tree)},
                         call_,
                         callee_,
                         condition,
                         tree.dump()});
    }
  }

  /// Picks a variable name, based on `wish`, that shadows nothing the script uses.
  std::string variable(const std::string& wish) {
    std::string name = wish;
    for (int number = 2; steps::is_builtin(name) || vocabulary_.declared.contains(name) ||
                         name == "nx" || !names_.insert(name).second;
         ++number) {
      name = wish + std::to_string(number);
    }
    return name;
  }

  std::string assigned(const std::string& wish, const std::string& value) {
    std::string name = variable(wish);
    add(Role::given, name + " = " + value);
    return name;
  }

  /// Returns an expression for the sample, after adding any lines that are needed to build it.
  std::string expression(const Sample& sample, const std::string& wish) {
    const ValueSpace& shape = *sample.shape;
    if (shape.kind == Kind::graph || shape.kind == Kind::object) {
      return shape.kind == Kind::graph ? graph(sample, wish) : object(sample, wish);
    }
    if (sample.is_atom()) {
      return steps::repr(sample.atom);
    }
    Texts items;
    for (const Sample& item : sample.items) {
      const bool is_entry = shape.kind == Kind::dict;
      const std::string key = is_entry ? expression(item.items[0], wish) + ": " : "";
      items.push_back(key + expression(is_entry ? item.items[1] : item, wish));
    }
    const std::string all = join(items, ", ");
    switch (shape.kind) {
      case Kind::optional:
        return items.empty() ? "None" : all;
      case Kind::tuple:
        return "(" + all + (items.size() == 1 ? ",)" : ")");
      case Kind::list:
        return "[" + all + "]";
      case Kind::iterator:
        return "iter([" + all + "])";
      default:
        return items.empty() && shape.kind == Kind::set ? "set()" : "{" + all + "}";
    }
  }

  std::string graph(const Sample& sample, const std::string& wish) {
    const auto listed = [](const Sample& set) {
      steps::Values items(set.items.size());
      std::ranges::transform(set.items, items.begin(), value_of);
      return steps::repr(steps::make_list(items));
    };
    std::string name = variable(wish);
    add(Role::given, fmt::format("{} = nx.DiGraph({})", name, spell(sample)), nullptr,
        fmt::format("{} = DiGraph({}, {})", name, listed(sample.items[0]),
                    listed(sample.items[1])));
    return name;
  }

  std::string object(const Sample& sample, const std::string& wish) {
    const Role role = sample.items[0].shape->declared->given ? Role::given : Role::action;
    std::string made = built_call(sample.items[0], "", {}).first;
    if (sample.items.size() == 1) {
      return made;
    }
    std::string name = variable(wish);
    add(role, name + " = " + made);
    for (std::size_t i = 1; i < sample.items.size(); ++i) {
      add(role, built_call(sample.items[i], name, {}).first);
    }
    return name;
  }

  /// Builds a call's arguments and adds its guards. Arguments named in `kept` get a variable.
  std::pair<std::string, Bindings> built_call(const Sample& call, const std::string& self,
                                              const std::set<std::string>& kept) {
    const Declaration& declared = *call.shape->declared;
    Bindings bindings = {{"self", self}};
    Texts arguments;
    for (std::size_t i = 0; i < call.items.size(); ++i) {
      const std::string& name = declared.parameters[i].name;
      std::string text = expression(call.items[i], name);
      if (kept.contains(name) && !names_.contains(text)) {
        const bool is_own = declared.parameters[i].type.involves(Type::Kind::object) &&
                            space_.part.owns(declared.parameters[i].type.class_name);
        text = assigned(name, text);
        script_.back().role = is_own ? Role::action : Role::given;
      }
      bindings[name] = arguments.emplace_back(text);
    }
    for (const Condition* guard : call.shape->guards) {
      add(Role::guard, "bool(" + with_names(*guard, bindings) + ")", guard);
    }
    return {call_text(declared, self, arguments), bindings};
  }

  void tested_call(const Sample& call, const std::string& self) {
    const Declaration& declared = *call.shape->declared;
    callee_ = declared.full_name();
    std::set<std::string> kept;
    for (const Condition* property : call.shape->properties) {
      kept.insert(property->names.begin(), property->names.end());
    }
    for (const Parameter& each : declared.parameters) {
      kept.insert(each.inout ? each.name : "");
    }
    auto [text, bindings] = built_call(call, self, kept);
    if (!call.shape->properties.empty()) {
      state_properties(call, text, kept, bindings);
      return;
    }
    show_result(text, call);
    for (const Parameter& each : declared.parameters) {
      add(Role::look, each.inout ? view_of(bindings[each.name], each.type, space_) : "");
    }
  }

  void show_result(std::string text, const Sample& call) {
    const Declaration& declared = *call.shape->declared;
    if (declared.result.kind == Type::Kind::none) {
      add(Role::action, text);
      return;
    }
    if (call.shape->may_be_endless()) {
      text = fmt::format("islice({}, {})", text, items_taken);
    }
    const std::string view = view_of("\n", declared.result, space_);
    if (const auto sides = split(view, '\n'); sides.size() == 2) {
      add(Role::answer, fmt::format("{}{}{}", sides[0], text, sides[1]));
    } else {
      const std::string name = variable(result_name);
      add(Role::action, name + " = " + text);
      add(Role::answer, view_of(name, declared.result, space_));
    }
  }

  void state_properties(const Sample& call, const std::string& text,
                        const std::set<std::string>& used, Bindings& bindings) {
    const Declaration& declared = *call.shape->declared;
    for (std::size_t i = 0; i < call.items.size(); ++i) {
      const std::string& name = declared.parameters[i].name;
      if (const ValueSpace& shape = *call.items[i].shape; used.contains(old_name(name))) {
        const bool is_flat = shape.kind == Kind::list && !is_changeable(shape.type.items[0]);
        bindings[old_name(name)] = assigned(old_name(name), is_flat && used.contains(name)
                                                                ? bindings[name] + "[:]"
                                                                : expression(call.items[i], name));
      }
    }
    if (declared.result.kind == Type::Kind::none) {
      add(Role::action, text);
    } else {
      const bool is_lazy = declared.result.kind == Type::Kind::iterator;
      add(Role::action, fmt::format(fmt::runtime(is_lazy ? "{} = list({})" : "{} = {}"),
                                    bindings[result_name] = variable(result_name), text));
    }
    for (const Condition* property : call.shape->properties) {
      add(Role::property, with_names(*property, bindings), property);
    }
  }

  static bool is_changeable(const Type& type) {
    return std::ranges::any_of(std::array{Type::Kind::list, Type::Kind::set, Type::Kind::dict,
                                          Type::Kind::iterator, Type::Kind::object},
                               [&](Type::Kind kind) { return type.involves(kind); });
  }

  const Space& space_;
  steps::Vocabulary vocabulary_;
  std::set<std::string> names_;  ///< The variables of the call that is being written.
  std::size_t call_ = 0;
  std::string callee_;
  Script script_;
};

}  // namespace

Script script_of(const Sample& input, const Space& space) {
  return ScriptWriter(space).write(input);
}

}  // namespace grader::inputs
