#include "grader/lang/cpp/build/diagnostics.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "grader/lang/cpp/build/type_names.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_message_bytes = 400;
constexpr std::size_t max_bytes_to_shorten = 8000;

/// Removes a prefix such as `123:` from `text`, and returns the number.
std::optional<int> take_number(std::string_view& text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const auto length = static_cast<std::size_t>(end - text.data());
  if (error != std::errc() || !text.substr(length).starts_with(':')) {
    return std::nullopt;
  }
  text.remove_prefix(length + 1);
  return number;
}

/// Removes a `file:line:` or `file:line:column:` prefix from `text`, and returns the location.
std::optional<Location> take_location(std::string_view& text) {
  const auto colon = text.find(':');
  auto rest = text.substr(colon + 1);
  const auto line = colon == std::string_view::npos ? std::nullopt : take_number(rest);
  if (!line) {
    return std::nullopt;
  }
  auto file = text.substr(0, colon);
  file.remove_prefix(file.starts_with("./") ? 2 : 0);
  const int column = take_number(rest).value_or(0);
  text = rest;
  return Location{std::string(file), {*line, column}};
}

std::optional<std::string_view> error_message(std::string_view text, bool located) {
  for (const std::string_view label : {"error:", "fatal error:", "internal compiler error:",
                                       "sorry, unimplemented:", "Error:", "Fatal error:"}) {
    if (const auto at = text.find(label); located ? at == 0 : at != std::string_view::npos) {
      return trim(text.substr(at + label.size()));
    }
  }
  return std::nullopt;
}

std::string instance_in(std::string_view line) {
  const std::size_t start = line.find("[with ");
  return start == std::string_view::npos
             ? ""
             : std::string(line.substr(start, line.rfind(']') + 1 - start));
}

}  // namespace

std::string as_message(std::string_view text) {
  return abbreviate(with_short_types(printable_line(text.substr(0, max_bytes_to_shorten))),
                    max_message_bytes);
}

std::vector<CompilerError> parse_errors(std::string_view output) {
  std::vector<CompilerError> errors;
  std::vector<Location> context;  // GCC prints it once for all the errors of one function.
  std::string instance;
  for (auto line : lines_of(output)) {
    const auto location = take_location(line);
    const bool is_context = location && line.starts_with("   ");
    line = trim(line);
    if (is_context) {
      context.push_back({location->file, location->position, instance_in(line)});
    } else if (const auto message = error_message(line, location.has_value())) {
      CompilerError& error = errors.emplace_back(CompilerError{.message = as_message(*message)});
      if (location) {
        error.chain = context;
        error.chain.insert(error.chain.begin(), {location->file, location->position, instance});
      }
    } else if (!location && line.ends_with(':') && !line.starts_with("from ")) {
      context.clear();  // Such as "x.cpp: In function 'int f()':".
      instance = instance_in(line);
    }
  }
  return errors;
}

std::optional<std::string> failure_of_driver(std::string_view output) {
  // A student's file can make g++ print any words, but only in an error that has a line number.
  const auto errors = parse_errors(output);
  const auto has_line_number = [](std::string_view text) {
    return std::ranges::adjacent_find(text, [](char first, char second) {
             return first == ':' && second >= '0' && second <= '9';
           }) != text.end();
  };
  for (const auto line : lines_of(output)) {
    const std::string_view program = line.substr(0, line.find(':'));
    if (errors.size() == 1 && program.find("g++") != std::string_view::npos &&
        line.substr(program.size()).starts_with(": fatal error: ") && !has_line_number(line)) {
      return errors.front().message;
    }
  }
  return std::nullopt;
}

std::string linker_complaint(std::string_view output) {
  std::string text;
  for (const auto line : lines_of(output.substr(0, max_bytes_to_shorten))) {
    for (const auto word : split(line, ' ')) {  // Drop folders, which differ between builds.
      text.append(word.starts_with('/') ? word.substr(word.rfind('/') + 1) : word).append(" ");
    }
  }
  return as_message("the linker says: " + std::string(trim(text)));
}

}  // namespace grader
