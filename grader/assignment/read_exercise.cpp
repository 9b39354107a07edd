#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "grader/assignment/check_format.hpp"
#include "grader/assignment/fields.hpp"
#include "grader/assignment/readers.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

void require_known_classes(const Type& type, const Exercise& exercise, const JsonView& field) {
  if (type.kind == Type::Kind::object &&
      std::ranges::find(exercise.interface, type.class_name, &Declaration::owner) ==
          exercise.interface.end()) {
    field.fail(fmt::format("\"{}\" is neither a type nor a declared class{}", type.class_name,
                           suggestion(type.class_name, {"int", "float", "bool", "str", "None"})));
  }
  for (const auto& item : type.items) {
    require_known_classes(item, exercise, field);
  }
}

std::vector<std::string> read_project_files(const JsonView& field) {
  std::vector<std::string> names;
  for (const JsonView& item : field.items_of("files")) {
    const std::string name = item.text();
    const auto language = language_of_source(name);
    if (name.find_first_of("/\\\":\n") != std::string::npos || name.starts_with('.') ||
        (language && !(*language)->is_compiled)) {
      item.fail("each file is a C or C++ source or header, named without its folder");
    }
    if (std::ranges::count(names, name) > 0) {
      item.fail(fmt::format("{} is listed twice", name));
    }
    names.push_back(name);
  }
  std::stable_partition(names.begin(), names.end(), [](const std::string& name) {
    return language_of_source(name).has_value();
  });
  return names;
}

std::map<std::string, std::string> read_namespaces(const JsonView& field) {
  if (!field.raw().is_object()) {
    field.fail(R"(expected the namespace of each function or class, as in {"List": "ds"})");
  }
  std::map<std::string, std::string> namespaces;
  for (const auto& entry : field.raw().items()) {
    const std::string name_space = field.at(entry.key()).text();
    std::vector<std::string> names;
    for (const std::string_view name : split(name_space, ':')) {
      if (is_identifier(name)) {
        names.emplace_back(name);
      }
    }
    if (names.empty() || join(names, "::") != name_space) {
      field.at(entry.key()).fail(R"(a namespace is written as "ds" or "course::ds")");
    }
    namespaces[entry.key()] = name_space;
  }
  return namespaces;
}

}  // namespace

Exercise read_exercise(const JsonView& field, const AssignmentFiles& files,
                       const Assignment& so_far) {
  constexpr auto own_key = &CheckFormat::Keys::of_exercise;
  field.allow_keys(with_formats_keys(
      {"name", "files", "starter", "interface", "namespaces", "given", "libraries"}, own_key));
  Exercise exercise{.name = field.at("name").text()};
  const JsonView named = field.about(fmt::format("exercise \"{}\"", exercise.name));
  std::string without_hyphens = "_" + exercise.name;
  std::erase(without_hyphens, '-');
  if (!is_identifier(without_hyphens) || exercise.name.empty() || exercise.name.front() == '-') {
    named.at("name").fail("the name of a file takes letters, digits, _ and -, with no extension");
  }
  if (so_far.find_exercise(exercise.name) != nullptr) {
    named.at("name").fail("there is already an exercise with this name");
  }

  for (const auto& library : named.items_of("libraries")) {
    if (!is_identifier(exercise.libraries.emplace_back(library.text()))) {
      library.fail("a library is named as Python imports it, such as \"networkx\"");
    }
  }
  exercise.files = read_project_files(named);
  if (const auto starter = named.find("starter")) {
    exercise.starter = files_at(read_path(*starter, files));
  }
  exercise.format = format_in(named, own_key);
  if (exercise.format != nullptr) {
    named.allow_keys(
        {"name", "files", "starter", "libraries", exercise.format->keys().of_exercise});
    exercise.format->read_exercise(named, files, so_far, exercise);
    return exercise;
  }

  std::vector<JsonView> fields;
  const auto declare = [&](const JsonView& interface, bool given) {
    for (const auto& item : interface.items()) {
      try {
        exercise.interface.push_back(parse_declaration(item.text()));
      } catch (const std::invalid_argument& error) {
        item.fail(fmt::format("in \"{}\": {}", item.text(), error.what()));
      }
      exercise.interface.back().given = given;
      fields.push_back(item);
    }
  };
  declare(named.at("interface"), false);
  for (const auto& given : named.items_of("given")) {
    given.allow_keys({"header", "interface"});
    exercise.given_headers.push_back(
        read_name_of(given.at("header"), so_far.given, "header in given/ called").name);
    if (const auto interface = given.find("interface")) {
      declare(*interface, true);
    }
  }

  if (const auto namespaces = named.find("namespaces")) {
    exercise.namespaces = read_namespaces(*namespaces);
  }

  for (std::size_t i = 0; i < fields.size(); ++i) {
    require_known_classes(exercise.interface[i].result, exercise, fields[i]);
    for (const auto& parameter : exercise.interface[i].parameters) {
      require_known_classes(parameter.type, exercise, fields[i]);
    }
  }
  return exercise;
}

}  // namespace grader
