#include "grader/lang/cpp/build/diagnostics.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <optional>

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

constexpr auto nowhere = std::string::npos;

/// Replaces each `opening...>`, where `opening` ends with `<`, by `rewrite` of the text inside.
void rewrite_templates(std::string& text, std::string_view opening, const auto& rewrite) {
  for (auto at = text.rfind(opening); at != nowhere;
       at = at == 0 ? nowhere : text.rfind(opening, at - 1)) {
    const std::size_t inside = at + opening.size();
    std::size_t end = inside;
    int depth = 1;
    for (; end < text.size() && depth > 0; ++end) {
      depth += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
    }
    if (depth == 0) {
      text.replace(at, end - at, rewrite(text.substr(inside, end - 1 - inside)));
    }
  }
}

/// Shortens `'A' {aka 'B'}` to B if A is one of the library's internal names, and otherwise to A.
void choose_aliases(std::string& text) {
  constexpr std::string_view aka = "' {aka '";
  for (auto at = text.find(aka); at != nowhere && at > 0; at = text.find(aka)) {
    const std::size_t start = text.rfind('\'', at - 1);
    const std::size_t end = text.find("'}", at + aka.size());
    if (start == nowhere || end == nowhere) {
      return;
    }
    const std::string alias = text.substr(start + 1, at - start - 1);
    const bool is_inner = alias.find("__") != nowhere || alias.ends_with("_type");
    const std::string meaning = text.substr(at + aka.size(), end - at - aka.size());
    text.replace(start + 1, end + 1 - start, (is_inner ? meaning : alias) + "'");
  }
}

/// A message of GCC's, with the library's types as people write them: `std::vector<std::string>`.
std::string with_short_types(std::string message) {
  boost::replace_all(message, "__cxx11::", "");
  boost::replace_all(message, "[abi:cxx11]", "");
  choose_aliases(message);
  if (const auto with = message.find(" [with _"); with != nowhere) {
    message.erase(with, message.find('\'', with) - with);
  }
  for (const auto* by_default : {", std::allocator<", ", std::char_traits<", ", std::less<",
                                 ", std::hash<", ", std::equal_to<", ", std::default_delete<"}) {
    rewrite_templates(message, by_default, [](const std::string&) { return ""; });
  }
  for (const std::string_view spaced : {"> >", "> >", "char >", "int >", "double >", "bool >"}) {
    boost::replace_all(message, spaced, std::string(spaced.substr(0, spaced.size() - 2)) + ">");
  }
  for (const std::string name : {"string", "string_view", "ostream", "istream"}) {
    boost::replace_all(message, "std::basic_" + name + "<char>", "std::" + name);
  }
  rewrite_templates(message, "__gnu_cxx::__normal_iterator<", [](const std::string& inside) {
    const std::size_t comma = inside.find("*, ");
    return inside.substr(comma == nowhere ? 0 : comma + 3) +
           (inside.starts_with("const ") ? "::const_iterator" : "::iterator");
  });
  // The binding passes this type to a template that accepts any type.
  rewrite_templates(message, "__grader::Flexible<", [](const std::string&) { return "auto"; });
  boost::replace_all(message, "__grader::", "");
  return message;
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

const SourceFile* find_file(const std::vector<SourceFile>& files, const std::string& name) {
  const auto found = std::ranges::find(files, name, &SourceFile::name);
  return found == files.end() ? nullptr : &*found;
}

std::vector<Location> places_in(const std::vector<SourceFile>& files, const CompilerError& error) {
  auto places = error.chain;
  std::erase_if(places,
                [&](const Location& place) { return find_file(files, place.file) == nullptr; });
  return places;
}

std::optional<Diagnostic> diagnostic_in(const std::vector<SourceFile>& files,
                                        const CompilerError& error) {
  const auto places = places_in(files, error);
  if (places.empty()) {
    return std::nullopt;
  }
  const auto& [file, position, instance] = places.front();
  return Diagnostic{file, position.line, error.message, position.column};
}

}  // namespace grader
