#include "grader/steps/node_shape.hpp"

#include <nlohmann/json.hpp>

namespace grader::steps::node_shape {

using Json = nlohmann::json;

const Json& array(const Json& json, std::string_view what, std::size_t least) {
  if (!json.is_array()) {
    refuse("expected an array of {}, not {}", what, json.type_name());
  }
  if (json.size() < least) {
    refuse("an array of {} needs at least {}", what, least);
  }
  return json;
}

const Json& fields(const Json& json, std::size_t count, std::string_view what) {
  if (!json.is_array() || json.size() != count) {
    refuse("expected {}", what);
  }
  return json;
}

std::string word(const Json& json, std::string_view what) {
  if (!json.is_string() || json.get_ref<const std::string&>().empty()) {
    refuse("{} must be a string that is not empty", what);
  }
  return json.get<std::string>();
}

std::string kind_of(const Json& node, std::string_view what,
                    const std::map<std::string, std::size_t>& arities) {
  if (!node.is_array() || node.empty() || !node[0].is_string()) {
    refuse("each {} must be an array that starts with its kind", what);
  }
  auto kind = node[0].get<std::string>();
  const auto arity = arities.find(kind);
  if (arity == arities.end()) {
    refuse("unknown {} \"{}\"", what, kind);
  }
  if (node.size() - 1 != arity->second) {
    refuse("\"{}\" takes {} operand(s), not {}", kind, arity->second, node.size() - 1);
  }
  return kind;
}

}  // namespace grader::steps::node_shape
