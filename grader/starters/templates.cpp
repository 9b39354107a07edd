#include "grader/starters/templates.hpp"

#include <algorithm>

#include "grader/feedback/style.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::starters {
namespace {

constexpr char line_end = '\x1e';

bool is_lone_tag(std::string_view line) {
  const bool opens = line.size() > 3 && (line.starts_with("{{") || line.starts_with("<%")) &&
                     std::string_view("#^/=").find(line[2]) != std::string_view::npos;
  return opens && line.find(line.starts_with('{') ? "}}" : "%>") == line.size() - 2;
}

/// Replaces line ends with a placeholder. Otherwise the mustache library would leave a blank line
/// in the generated code for each section that it skips.
std::string on_one_line(std::string_view layout) {
  std::string text;
  for (const auto line : lines_of(layout)) {
    text.append(line).append(is_lone_tag(line) ? 0 : 1, line_end);
  }
  return text;
}

}  // namespace

std::string fill(const std::string& name, const mustache::object& fields) {
  mustache::mustache layout(on_one_line(read_file(resource(name + ".mustache"))));
  if (!layout.is_valid()) {
    throw Fault("the template " + name + " is damaged: " + layout.error_message());
  }
  layout.set_custom_escape([](const std::string& text) { return text; });
  std::string text = layout.render(fields);
  std::ranges::replace(text, line_end, '\n');
  return text;
}

std::string as_comment(const std::string& sentence, const std::string& opening) {
  const std::string indented = wrapped(sentence, opening.size());
  std::vector<std::string> lines;
  for (const auto line : lines_of(indented)) {
    lines.push_back(opening + std::string(trim(line)));
  }
  return join(lines, "\n");
}

}  // namespace grader::starters
