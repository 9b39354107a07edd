#include "grader/checks/calls/signatures.hpp"

#include <algorithm>

#include "grader/steps/collections.hpp"
#include "grader/syntax/cpp/spelling.hpp"

namespace grader {
namespace {

/// An iterator whose first item has been read ahead, and will still be returned by next().
class Previewed : public steps::Iterator {
 public:
  explicit Previewed(steps::IteratorPtr rest) : rest_(std::move(rest)), first_(rest_->next()) {}

  const std::optional<steps::Value>& first() const { return first_; }
  std::optional<steps::Value> next() override {
    return first_ ? std::exchange(first_, std::nullopt) : rest_->next();
  }
  bool endless() const override { return rest_->endless(); }

 private:
  steps::IteratorPtr rest_;
  std::optional<steps::Value> first_;
};

bool is_collection(const steps::Value& value) {
  return value.is<steps::List>() || value.is<steps::Tuple>() || value.is<steps::Set>() ||
         value.is<steps::Range>() || value.is<steps::DictView>() || value.is<steps::Str>();
}

class Fit {
 public:
  explicit Fit(bool converting) : converting_(converting) {}

  bool operator()(const steps::Value& value, const Type& type) const {
    switch (type.kind) {
      case Type::Kind::boolean:
        return value.is<bool>();
      case Type::Kind::integer:
        return value.is<steps::Int>() || (converting_ && value.is<bool>());
      case Type::Kind::real:
        return value.is<double>() || (converting_ && value.is<steps::Int>());
      case Type::Kind::text:
        return value.is<steps::Str>();
      case Type::Kind::list:
        return (value.is<steps::List>() || value.is<steps::Range>() ||
                value.is<steps::DictView>() || (converting_ && value.is<steps::Tuple>())) &&
               items(value, type);
      case Type::Kind::set:
        return value.is<steps::Set>() && items(value, type);
      case Type::Kind::dict:
        return value.is<steps::Dict>() &&
               std::ranges::all_of(*value.as<steps::Dict>(), [&](const auto& entry) {
                 return (*this)(entry.first, type.items[0]) && (*this)(entry.second, type.items[1]);
               });
      case Type::Kind::tuple:
        return value.is<steps::Tuple>() &&
               std::ranges::equal(*value.as<steps::Tuple>(), type.items, *this);
      case Type::Kind::optional:
        return value.is<steps::None>() || (*this)(value, type.items[0]);
      case Type::Kind::iterator:
        return value.is<steps::IteratorPtr>()
                   ? first_item(*value.as<steps::IteratorPtr>(), type)
                   : converting_ && is_collection(value) && items(value, type);
      case Type::Kind::object:  // Only the executable knows if the object derives from the class.
        return value.is<steps::ObjectPtr>() &&
               (converting_ || value.as<steps::ObjectPtr>()->class_name() == type.class_name);
      case Type::Kind::none:
      case Type::Kind::any:
        break;
    }
    return true;
  }

 private:
  bool items(const steps::Value& collection, const Type& type) const {
    const steps::IteratorPtr each = iterate(collection);
    while (const auto item = each->next()) {
      if (!(*this)(*item, type.items[0])) {
        return false;
      }
    }
    return true;
  }

  bool first_item(const steps::Iterator& iterator, const Type& type) const {
    const auto* previewed = dynamic_cast<const Previewed*>(&iterator);
    return previewed == nullptr || !previewed->first() ||
           (*this)(*previewed->first(), type.items[0]);
  }

  bool converting_;
};

std::vector<std::size_t> fitting(const std::vector<const Declaration*>& signatures,
                                 const steps::Values& arguments) {
  std::vector<std::size_t> found;
  for (const bool converting : {false, true}) {
    for (std::size_t i = 0; i < signatures.size(); ++i) {
      if (std::ranges::equal(arguments, signatures[i]->parameters, Fit(converting), {},
                             &Parameter::type)) {
        found.push_back(i);
      }
    }
    if (!found.empty()) {
      break;
    }
  }
  return found;
}

/// Whether a result is clearly not of `type`, judging by its kind and a list's first item. All
/// numbers count as one kind.
bool is_of_other_kind(const steps::Value& result, const Type& type) {
  switch (type.kind) {
    case Type::Kind::boolean:
    case Type::Kind::integer:
    case Type::Kind::real:
      return !result.is<bool>() && !result.is<steps::Int>() && !result.is<double>();
    case Type::Kind::text:
      return !result.is<steps::Str>();
    case Type::Kind::list:
      return !result.is<steps::List>() ||
             (!result.as<steps::List>()->empty() &&
              is_of_other_kind(result.as<steps::List>()->front(), type.items[0]));
    case Type::Kind::set:
      return !result.is<steps::Set>();
    case Type::Kind::dict:
      return !result.is<steps::Dict>();
    case Type::Kind::tuple:
      return !result.is<steps::Tuple>();
    case Type::Kind::optional:
      return !result.is<steps::None>() && is_of_other_kind(result, type.items[0]);
    case Type::Kind::iterator:
      return !result.is<steps::IteratorPtr>() && !is_collection(result);
    case Type::Kind::object:
      return !result.is<steps::ObjectPtr>();
    case Type::Kind::none:
    case Type::Kind::any:
      break;
  }
  return false;
}

/// Whether a result, or a list's first item, has an integer type where `type` has a real.
bool cannot_hold_decimals(const steps::Value& result, const Type& type) {
  if (type.kind == Type::Kind::list && result.is<steps::List>() &&
      !result.as<steps::List>()->empty()) {
    return cannot_hold_decimals(result.as<steps::List>()->front(), type.items[0]);
  }
  return type.kind == Type::Kind::real && (result.is<steps::Int>() || result.is<bool>());
}

}  // namespace

std::optional<std::size_t> choose_signature(const std::vector<const Declaration*>& signatures,
                                            steps::Values& arguments) {
  auto found = fitting(signatures, arguments);
  for (std::size_t position = 0; position < arguments.size() && found.size() > 1; ++position) {
    const auto type_at = [&](std::size_t i) { return signatures[i]->parameters[position].type; };
    if (arguments[position].is<steps::IteratorPtr>() &&
        type_at(found.front()) != type_at(found.back())) {
      arguments[position] = steps::IteratorPtr(
          std::make_shared<Previewed>(arguments[position].as<steps::IteratorPtr>()));
      found = fitting(signatures, arguments);
    }
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void note_result(Evidence& evidence, const steps::Value& result, const Declaration& declared) {
  using Kind = Type::Kind;
  const Kind kind = declared.result.kind;
  if (kind == Kind::none || kind == Kind::any) {
    return;
  }
  if (result.is<steps::None>() && kind != Kind::optional) {
    evidence.note_mistyped(cpp_type(declared.result), "void");
    return;
  }
  evidence.returned_declared_type = true;
  if (is_of_other_kind(result, declared.result)) {
    evidence.returned_other_kind.emplace(evidence.now.step, cpp_signature(declared));
  } else if (cannot_hold_decimals(result, declared.result)) {
    evidence.returned_whole_number.emplace(evidence.now.step, cpp_signature(declared));
  }
}

steps::Value as_declared(steps::Value result, const Type& type) {
  if (type.kind == Type::Kind::boolean && result.is<steps::Int>() &&
      (result.as<steps::Int>() == 0 || result.as<steps::Int>() == 1)) {
    return result.as<steps::Int>() == 1;
  }
  if (type.kind == Type::Kind::iterator && is_collection(result)) {
    return iterate(result);
  }
  return result;
}

steps::References references_in(const Answer& answer, const Declaration& declared) {
  steps::References references;
  for (const auto& [position, value] : answer.changed) {
    if (position < declared.parameters.size() && declared.parameters[position].inout &&
        declared.parameters[position].type.is_immutable()) {
      references[position] = as_declared(value, declared.parameters[position].type);
    }
  }
  return references;
}

}  // namespace grader
