#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>

#include "grader/util/files.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

// Helpers that copy part of a JSON file which has already been loaded, and so is known to be valid.

namespace grader::selfcheck {

using Json = nlohmann::ordered_json;

/// Copies only the listed keys, so that a key added to the format stays private until it is listed.
inline Json only(const Json& object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys) {
    if (object.contains(key)) {
      kept[key] = object.at(key);
    }
  }
  return kept;
}

}  // namespace grader::selfcheck
