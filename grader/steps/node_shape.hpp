#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

/// Checks on the JSON of a step's code. Each gives what it checked, or throws
/// std::invalid_argument with a cause in which `what` names the thing that was expected.
namespace grader::steps::node_shape {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Args>(args)...));
}

const nlohmann::json& array(const nlohmann::json& json, std::string_view what,
                            std::size_t least = 0);

/// An array of exactly `count` items.
const nlohmann::json& fields(const nlohmann::json& json, std::size_t count, std::string_view what);

/// A string that is not empty.
std::string word(const nlohmann::json& json, std::string_view what);

/// A node's kind, which must be one of `arities` and have that many operands.
std::string kind_of(const nlohmann::json& node, std::string_view what,
                    const std::map<std::string, std::size_t>& arities);

}  // namespace grader::steps::node_shape
