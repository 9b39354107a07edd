#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "grader/outcome/points.hpp"
#include "grader/util/message.hpp"

namespace grader::pages {

template <class Value>
struct Named {
  const char* name;
  mutable Value value;  ///< Mutable, so that it can be moved out of a braced list.
};

/// The data that fills a template. A section is skipped for false, empty text, an empty list or an
/// empty optional.
struct View {
  using List = std::vector<View>;
  using Fields = std::vector<Named<View>>;

  View() = default;
  View(bool flag) : value(flag) {}
  View(std::size_t number) : value(std::to_string(number)) {}
  View(const char* text) : value(std::string(text)) {}
  View(std::string text) : value(std::move(text)) {}
  View(Points points) : value(points.text()) {}
  View(const Message& message);
  View(List items) : value(std::move(items)) {}
  View(std::initializer_list<Named<View>> fields);
  template <class Value>
  View(const std::optional<Value>& maybe) : View(maybe ? View(*maybe) : View()) {}

  View& add(const char* name, View field);

  std::variant<bool, std::string, List, Fields> value;
};

/// The fields of both views.
View combined(View view, View more);

/// The view that `view_of` makes of each item.
View::List list_of(const auto& items, const auto& view_of) {
  View::List views;
  views.reserve(items.size());
  for (const auto& item : items) {
    views.emplace_back(view_of(item));
  }
  return views;
}

/// Renders templates/NAME.mustache. Texts in `view` may hold any bytes, and are escaped. In a
/// template, {{@key}} is a message from the catalogue. Its style and any NAME.js are inlined, and
/// the page's Content-Security-Policy forbids running or loading anything else.
std::string render(const std::string& name, const View& view);

/// The style sheet of a template: common.css, and NAME.css if there is one.
std::string style_of(const std::string& name);

}  // namespace grader::pages
