#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// Thrown for JSON that does not encode a value.
class MalformedValue : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Encodes an iterator, an object or a function.
using EncodeHook = std::function<nlohmann::json(const Value&)>;

/// Decodes a JSON object that is not plain data. Returns nothing if it does not recognise it.
using DecodeHook = std::function<std::optional<Value>(const nlohmann::json&)>;

/// Encodes a value as docs/reference/formats.md describes. A range or a dict view becomes a list.
/// Throws Raised for an integer beyond 64 bits, or if a hook is needed and there is none. Throws
/// Exhausted for a value that is too large or contains itself.
nlohmann::json to_json(const Value& value, const EncodeHook& hook = {});

/// Decodes a value, and is safe on untrusted input. Throws Exhausted or MalformedValue. Nesting
/// over 100 deep, a repeated key and a key that Python cannot hash all count as malformed.
Value from_json(const nlohmann::json& json, const DecodeHook& hook = {});

}  // namespace grader::steps
