#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace grader::pages {

/// What a template is filled with. A section is skipped for false, an empty text or an empty list.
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

/// Fills templates/NAME.mustache. Every text in `view` may be any bytes, and comes out as text.
/// In a template, {{@key}} is a sentence of the catalogue. NAME.css, and NAME.js if there is one,
/// go inside the page, whose policy lets it run nothing else and load nothing at all.
std::string render(const std::string& name, const View& view);

}  // namespace grader::pages
