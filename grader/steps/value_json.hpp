#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// JSON that spells no value.
class MalformedValue : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Spells an iterator, an object or a function.
using EncodeHook = std::function<nlohmann::json(const Value&)>;

/// Reads a JSON object that is not plain data, or gives nothing if it does not know it either.
using DecodeHook = std::function<std::optional<Value>(const nlohmann::json&)>;

/// A value as docs/reference/formats.md spells it. A range or a dict's view becomes a list.
/// Throws Raised for an integer beyond 64 bits, or for what needs a hook if there is none, and
/// Exhausted for what is too large or holds itself.
nlohmann::json to_json(const Value& value, const EncodeHook& hook = {});

/// The reverse, safe on untrusted input. Throws MalformedValue, also for nesting over 100 deep and
/// for a key that is repeated or that Python cannot hash, and Exhausted.
Value from_json(const nlohmann::json& json, const DecodeHook& hook = {});

}  // namespace grader::steps
