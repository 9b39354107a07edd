#include "grader/util/json_text.hpp"

#include <nlohmann/json.hpp>

#include "grader/util/files.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t line_width = 100;

std::string label(const Json& container, const std::string& key) {
  return container.is_object() ? json_line(Json(key)) + ": " : "";
}

std::string on_one_line(const Json& value) {
  if (!value.is_structured()) {
    return json_line(value);
  }
  std::string text;
  for (const auto& [key, item] : value.items()) {
    text += (text.empty() ? "" : ", ") + label(value, key) + on_one_line(item);
  }
  return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

bool holds_wide_object(const Json& value) {
  return (value.is_object() && value.size() > 1) ||
         (value.is_structured() && std::any_of(value.begin(), value.end(), holds_wide_object));
}

void lay_out(const Json& value, const std::string& indent, std::size_t column, std::string& text) {
  const std::string flat = on_one_line(value);
  // Data and expression trees gain nothing from a line for each number.
  const bool is_data = value.is_array() && !holds_wide_object(value);
  if (!value.is_structured() || is_data || column + flat.size() < line_width) {
    text += flat;
    return;
  }
  const std::string inner = indent + "  ";
  std::string separator(1, flat.front());
  for (const auto& [key, item] : value.items()) {
    const std::string start = inner + label(value, key);
    text.append(std::exchange(separator, ",")).append("\n").append(start);
    lay_out(item, inner, start.size(), text);
  }
  text += "\n" + indent + flat.back();
}

}  // namespace

template <class Value>
Value parse_json(std::string_view text, bool must_be_valid) {
  return Value::parse(text, nullptr, must_be_valid);
}

template <class Value>
std::string json_line(const Value& value) {
  return value.dump(-1, ' ', false, Value::error_handler_t::replace);
}

template nlohmann::json parse_json(std::string_view, bool);
template Json parse_json(std::string_view, bool);
template std::string json_line(const nlohmann::json&);
template std::string json_line(const Json&);

std::string json_text(const Json& value) {
  std::string text;
  lay_out(value, "", 0, text);
  return text + "\n";
}

Json load_ordered_json(const fs::path& file) {
  return Json::parse(std::string_view(decode_text(read_file(file))), nullptr, true, true);
}

}  // namespace grader
