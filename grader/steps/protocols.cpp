#include "grader/steps/protocols.hpp"

#include <utility>

#include "grader/steps/collections.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/util/overloaded.hpp"

namespace grader::steps {
namespace {

std::optional<Int> length_if_any(const Value& value) {
  using Length = std::optional<Int>;
  if (const auto answer = call_special(value, "__len__")) {
    if (to_int(*answer) < 0) {
      throw Raised("ValueError", "__len__() should return >= 0");
    }
    return to_int(*answer);
  }
  return std::visit(Overloaded{
                        [](const Str& text) -> Length { return text.size(); },
                        [](const DictView& view) -> Length { return view.dict->size(); },
                        [](const auto& other) -> Length {
                          if constexpr (requires { other->size(); }) {
                            return other->size();
                          } else {
                            return std::nullopt;
                          }
                        },
                    },
                    value.data());
}

}  // namespace

std::optional<Value> call_special(const Value& self, const std::string& name, Values args) {
  if (const auto* object = self.get_if<ObjectPtr>(); object && (*object)->has_method(name)) {
    return (*object)->call_method(name, std::move(args));
  }
  return std::nullopt;
}

const Values* sequence_items(const Value& value) {
  if (const auto* list = value.get_if<List>()) {
    return list->get();
  }
  return value.is<Tuple>() ? value.as<Tuple>().get() : nullptr;
}

Int length(const Value& value) {
  if (const auto size = length_if_any(value)) {
    return *size;
  }
  throw Raised("TypeError", "object of type '" + type_name(value) + "' has no len()");
}

bool truth(const Value& value) {
  if (is_number(value)) {
    return to_double(value) != 0;
  }
  return !value.is<None>() && length_if_any(value).value_or(1) != 0;
}

Raised unfit(const Value& value, const std::string& complaint) {
  return {"TypeError", "'" + type_name(value) + "' object " + complaint};
}

}  // namespace grader::steps
