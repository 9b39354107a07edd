#include "grader/inputs/recover.hpp"

#include <algorithm>

#include "grader/steps/evaluator.hpp"

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;

constexpr std::size_t max_items = 1000;
constexpr std::size_t max_calls = 100;
constexpr std::size_t max_calls_in_case = 10'000;
constexpr std::size_t recovery_fuel = 2'000'000;

struct RecordedCall {
  std::string name;
  steps::Values arguments;
};

/// A dummy result of the declared type, so that the step can go on to its other calls. Without
/// guesses it is None, so that a call which receives it is not taken for an input.
steps::Value placeholder(const std::vector<const Declaration*>& signatures, Guesses guesses) {
  switch (signatures.empty() || guesses == Guesses::none ? Type::Kind::none
                                                         : signatures.front()->result.kind) {
    case Type::Kind::boolean:
    case Type::Kind::integer:
    case Type::Kind::real:
      return 0;
    case Type::Kind::text:
      return "";
    case Type::Kind::list:
    case Type::Kind::set:
    case Type::Kind::iterator:
      return steps::make_list();
    default:
      return {};
  }
}

steps::Values snapshot(const steps::Values& values);

/// An object that only records the calls made on it.
class RecordedObject : public steps::Object {
 public:
  RecordedObject(const Exercise& exercise, std::string name, std::vector<RecordedCall> history,
                 Guesses guesses)
      : calls(std::move(history)), exercise_(exercise), name_(std::move(name)), guesses_(guesses) {}

  std::vector<RecordedCall> calls;

  steps::ObjectPtr clone() const {
    return std::make_shared<RecordedObject>(exercise_, name_, calls, guesses_);
  }
  std::string class_name() const override { return name_; }
  bool is_instance(const std::string& other) const override { return other == name_; }
  bool has_method(const std::string& name) const override {
    const auto found = exercise_.signatures(name_ + "." + name);
    return !found.empty() && found.front()->kind == Declaration::Kind::method;
  }
  steps::Value call_method(const std::string& name, steps::Values args) override {
    if (calls.size() < max_calls) {
      calls.push_back({name, snapshot(args)});
    }
    return placeholder(exercise_.signatures(name_ + "." + name), guesses_);
  }
  steps::Value get_attribute(const std::string& name) override {
    return placeholder(exercise_.signatures(name_ + "." + name), guesses_);
  }
  void set_attribute(const std::string& /*name*/, steps::Value /*value*/) override {}

 private:
  const Exercise& exercise_;
  std::string name_;
  Guesses guesses_;
};

const RecordedObject* recorded_in(const steps::Value& value) {
  const auto* object = value.get_if<steps::ObjectPtr>();
  return object == nullptr ? nullptr : static_cast<const RecordedObject*>(object->get());
}

/// The items of an iterable, up to a limit. Only the first few are taken from an endless iterator.
steps::Values items_of(const steps::Value& value) {
  const steps::IteratorPtr each = iterate(value);
  const std::size_t most = each->endless() ? 8 : max_items;
  steps::Values items;
  for (auto item = each->next(); item && items.size() < most; item = each->next()) {
    items.push_back(*item);
  }
  return items;
}

/// Copies the values in their current state. An iterator is copied as a tuple of its items.
steps::Values snapshot(const steps::Values& values) {
  steps::Values copies;
  for (const steps::Value& value : values) {
    const RecordedObject* recorded = recorded_in(value);
    copies.push_back(recorded != nullptr              ? steps::Value(recorded->clone())
                     : value.is<steps::IteratorPtr>() ? make_tuple(items_of(value))
                                                      : deep_copy(value));
  }
  return copies;
}

std::optional<Sample> sample_of(const ValueSpace& shape, const steps::Value& value);

/// Builds a sample from `values`. The shape has one part for each value, or one for all of them.
std::optional<Sample> composed(const ValueSpace& shape, const steps::Values& values) {
  const bool has_one_part = shape.is_collection() || shape.kind == Kind::optional;
  if (!has_one_part && values.size() != shape.parts.size()) {
    return std::nullopt;
  }
  Sample made{&shape};
  for (const steps::Value& each : values) {
    auto item = sample_of(shape.parts[has_one_part ? 0 : made.items.size()], each);
    if (!item) {
      return std::nullopt;
    }
    made.items.push_back(*std::move(item));
  }
  return made;
}

/// Picks the first matching signature whose limits allow the call, or else the first that matches.
std::optional<Sample> call_among(const std::vector<ValueSpace>& shapes, const RecordedCall& call) {
  std::optional<Sample> first;
  for (const ValueSpace& shape : shapes) {
    if (shape.kind == Kind::call && shape.declared->name == call.name) {
      auto made = composed(shape, call.arguments);
      if (made && is_admissible(*made)) {
        return made;
      }
      first = first ? std::move(first) : std::move(made);
    }
  }
  return first;
}

std::optional<Sample> object_of(const ValueSpace& shape, const RecordedObject& recorded) {
  if (shape.kind == Kind::graph) {
    return composed(shape, recorded.calls.front().arguments);
  }
  Sample made{&shape};
  for (const RecordedCall& call : recorded.calls) {
    if (auto item = call_among(shape.parts, call)) {
      made.items.push_back(*std::move(item));
    } else if (made.items.empty()) {
      return std::nullopt;
    }
  }
  return made;
}

std::optional<Sample> sample_of(const ValueSpace& shape, const steps::Value& value) {
  if (shape.is_atom()) {
    const auto typed = as_type(value, shape.type);
    return typed ? std::optional(Sample{&shape, *typed}) : std::nullopt;
  }
  if (shape.kind == Kind::optional) {
    return composed(shape, value.is<steps::None>() ? steps::Values() : steps::Values{value});
  }
  if (shape.kind == Kind::object || shape.kind == Kind::graph) {
    const RecordedObject* recorded = recorded_in(value);
    return recorded != nullptr && recorded->class_name() == shape.type.class_name
               ? object_of(shape, *recorded)
               : std::nullopt;
  }
  if (const auto* dict = value.get_if<steps::Dict>(); dict != nullptr && shape.kind == Kind::dict) {
    return composed(shape, items_of(steps::DictView{steps::DictView::Kind::items, *dict}));
  }
  const bool is_sequence = value.is<steps::List>() || value.is<steps::Tuple>() ||
                           value.is<steps::Set>() || value.is<steps::Range>();
  return is_sequence ? composed(shape, items_of(value)) : std::nullopt;
}

/// Records calls without running them.
class CallRecorder : public steps::Host {
 public:
  CallRecorder(const Space& space, Guesses guesses) : space_(space), guesses_(guesses) {}

  const Step* step = nullptr;
  std::vector<RecordedCall> calls;
  std::vector<steps::ObjectPtr> objects;

  steps::Value call(const steps::Callee& callee, steps::Values args) override {
    if (const auto result = stand_in_result(*step, space_.part, callee.name, args)) {
      return *result;
    }
    const auto signatures = space_.exercise.signatures(callee.name);
    if (calls.size() + objects.size() >=
        (guesses_ == Guesses::none ? max_calls_in_case : max_calls)) {
      throw steps::Exhausted("there are enough calls");
    }
    if (signatures.empty()) {
      return objects.emplace_back(std::make_shared<RecordedObject>(
          space_.exercise, callee.name, std::vector<RecordedCall>{{"__init__", snapshot(args)}},
          guesses_));
    }
    calls.push_back({callee.name, snapshot(args)});
    return placeholder(signatures, guesses_);
  }

 private:
  const Space& space_;
  Guesses guesses_;
};

}  // namespace

std::vector<Sample> inputs_in(const std::vector<const Step*>& steps, const Space& space,
                              Guesses guesses) {
  CallRecorder recorder(space, guesses);
  steps::Evaluator evaluator(recorder, {}, recovery_fuel);
  for (const Step* step : steps) {
    try {
      recorder.step = step;
      evaluator.run(step->code.value_or(steps::Code()));
    } catch (const steps::Raised&) {
      continue;  // The step needed a real result, not a placeholder.
    } catch (const steps::Exhausted&) {
      break;
    }
  }
  std::vector<Sample> found;
  const auto keep = [&](std::optional<Sample> sample) {
    if (sample && (guesses == Guesses::none ||
                   (is_admissible(*sample, domains_admitting(*sample)) && !find_breach(*sample)))) {
      found.push_back(*std::move(sample));
    }
  };
  for (const RecordedCall& call : recorder.calls) {
    keep(call_among(space.entries(), call));
  }
  for (const steps::ObjectPtr& object : recorder.objects) {
    for (const ValueSpace& entry : space.entries()) {
      keep(entry.kind == Kind::object ? sample_of(entry, object) : std::nullopt);
    }
  }
  return found;
}

std::vector<Sample> inputs_in(const Case& where, const Space& space) {
  std::vector<const Step*> steps;
  for (const Step& step : where.steps) {
    steps.push_back(&step);
  }
  const bool is_about_part = std::ranges::count(where.steps, space.part.name, &Step::part) > 0;
  return is_about_part ? inputs_in(steps, space, Guesses::none) : std::vector<Sample>();
}

}  // namespace grader::inputs
