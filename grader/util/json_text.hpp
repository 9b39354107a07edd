#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace grader {

/// JSON laid out for people and for line diffs: a value that fits on its line stays on one line.
/// Bytes that are not UTF-8 become U+FFFD. Ends with a newline.
std::string json_text(const nlohmann::ordered_json& value);

}  // namespace grader
