#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

/// Validators for the JSON of a step's code. Each returns what it checked, or throws
/// std::invalid_argument with a message in which `what` names the thing that was expected.
namespace grader::steps::node_shape {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Args>(args)...));
}

const nlohmann::json& array(const nlohmann::json& json, std::string_view what,
                            std::size_t least = 0);

/// Requires an array of exactly `count` items.
const nlohmann::json& fields(const nlohmann::json& json, std::size_t count, std::string_view what);

/// Requires a string that is not empty.
std::string word(const nlohmann::json& json, std::string_view what);

/// Returns a node's kind. The kind must be in `arities`, and the node must have that many operands.
std::string kind_of(const nlohmann::json& node, std::string_view what,
                    const std::map<std::string, std::size_t>& arities);

}  // namespace grader::steps::node_shape
