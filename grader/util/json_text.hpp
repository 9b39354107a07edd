#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace grader {

/// JSON laid out for people and for line diffs: a value that fits on its line stays on one line.
/// Bytes that are not UTF-8 become U+FFFD. Ends with a newline.
std::string json_text(const nlohmann::ordered_json& value);

/// Reads a file in order to change or copy it. JsonView must already have found it valid.
nlohmann::ordered_json load_ordered_json(const std::filesystem::path& file);

}  // namespace grader
