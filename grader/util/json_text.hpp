#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace grader {

// Each of these templates exists for nlohmann::json and for nlohmann::ordered_json. The library's
// parser is slow to compile, so other files call it through them.

/// Throws the library's parse_error, unless `must_be_valid` is false: then the value is discarded.
template <class Json = nlohmann::json>
Json parse_json(std::string_view text, bool must_be_valid = true);

/// JSON with no spaces or line ends. Bytes that are not UTF-8 become U+FFFD.
template <class Json>
std::string json_line(const Json& value);

/// JSON laid out for people and for line diffs: a value that fits on its line stays on one line.
/// Bytes that are not UTF-8 become U+FFFD. Ends with a newline.
std::string json_text(const nlohmann::ordered_json& value);

/// Reads a file in order to change or copy it. JsonView must already have found it valid.
nlohmann::ordered_json load_ordered_json(const std::filesystem::path& file);

}  // namespace grader
