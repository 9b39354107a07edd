#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace grader::pages {

/// The data that fills a template. A section is skipped for false, empty text or an empty list.
struct View {
  using List = std::vector<View>;
  using Field = std::pair<const char*, View>;
  using Fields = std::vector<Field>;

  View() = default;
  View(bool flag) : value(flag) {}
  View(std::size_t number) : value(std::to_string(number)) {}
  View(const char* text) : value(std::string(text)) {}
  View(std::string text) : value(std::move(text)) {}
  View(List items) : value(std::move(items)) {}
  View(std::initializer_list<Field> fields) : value(Fields(fields)) {}

  /// Adds a field, without the copy that a braced list makes.
  View& add(const char* name, View field);

  std::variant<bool, std::string, List, Fields> value;
};

/// Renders templates/NAME.mustache. Texts in `view` may hold any bytes, and are escaped. In a
/// template, {{@key}} is a message from the catalogue. NAME.css and any NAME.js are inlined, and
/// the page's Content-Security-Policy forbids running or loading anything else.
std::string render(const std::string& name, const View& view);

/// The style sheet of a template: common.css, and NAME.css if there is one.
std::string style_of(const std::string& name);

}  // namespace grader::pages
