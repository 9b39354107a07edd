#include "grader/lang/python/starter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/feedback/catalogue.hpp"
#include "grader/starters/definitions.hpp"
#include "grader/starters/templates.hpp"
#include "grader/syntax/python/mentions.hpp"
#include "grader/util/text.hpp"

namespace grader::starters {
namespace {

using enum Type::Kind;

class PythonStarter {
 public:
  PythonStarter(const Exercise& exercise, const Assignment& assignment)
      : exercise_(exercise), assignment_(assignment) {}

  std::string text() {
    const Definitions definitions = definitions_of(exercise_, assignment_);
    mustache::list classes;
    for (const auto& each : definitions.classes) {
      classes.emplace_back(class_fields(each));
    }
    mustache::list functions;
    for (const Overloads& function : definitions.functions) {
      functions.emplace_back(definition(function));
    }
    mustache::list imports;
    for (const auto& [module, names] : imports_) {
      imports.emplace_back(
          fmt::format("from {} import {}", module, join({names.begin(), names.end()}, ", ")));
    }
    return fill("lang/python/starter", {{"has_imports", !imports.empty()},
                                        {"imports", imports},
                                        {"classes", classes},
                                        {"functions", functions}});
  }

 private:
  /// Returns a class's name, and imports it from its likely module unless the student defines it.
  std::string use_class(const std::string& name) {
    if (const auto dot = name.rfind('.'); dot != std::string::npos) {
      return use(name.substr(0, dot), name.substr(dot + 1));
    }
    if (std::ranges::any_of(exercise_.interface, [&](const Declaration& each) {
          return each.owner == name && !each.given;
        })) {
      return name;
    }
    if (name == "DiGraph" && std::ranges::count(exercise_.libraries, "networkx") > 0) {
      return use("networkx", name);
    }
    for (const auto& [file, path] : assignment_.given_files) {
      const auto is_its_twin = [&, &file = file](const fs::path& header) {
        return header.stem() == file.stem();
      };
      if (file == file.stem().string() + ".py" &&
          mentions(read_file(path), std::ranges::any_of(exercise_.given_headers, is_its_twin)
                                        ? name
                                        : "class " + name)) {
        return use(file.stem(), name);
      }
    }
    return name.starts_with("std::") ? "Exception" : name;
  }

  std::string use(const std::string& module, const std::string& name) {
    imports_[module].insert(name);
    return name;
  }

  std::string annotation(const Type& type, bool is_result) {
    std::vector<std::string> items;
    for (const Type& item : type.items) {
      items.push_back(annotation(item, is_result));
    }
    static const std::map<Type::Kind, std::string> names = {
        {none, "None"},  {any, "object"},           {boolean, "bool"}, {integer, "int"},
        {real, "float"}, {Type::Kind::text, "str"}, {list, "list"},    {set, "set"},
        {dict, "dict"},  {tuple, "tuple"}};
    if (type.kind == optional) {
      return items.front() + " | None";
    }
    const std::string name = type.kind == object ? use_class(type.class_name)
                             : type.kind == iterator
                                 ? use("collections.abc", is_result ? "Iterator" : "Iterable")
                                 : names.at(type.kind);
    return items.empty() ? name : fmt::format("{}[{}]", name, join(items, ", "));
  }

  /// The annotation for the overloads' types at one position. If they differ, it has what they
  /// share.
  std::string common_annotation(const std::vector<Type>& types, bool is_result) {
    const auto all_are = [&](std::initializer_list<Type::Kind> kinds) {
      return std::ranges::all_of(
          types, [&](const Type& type) { return std::ranges::count(kinds, type.kind) > 0; });
    };
    if (std::ranges::count(types, types.front()) == std::ssize(types)) {
      return annotation(types.front(), is_result);
    }
    if (types.front().kind != object && types.front().kind != optional &&
        all_are({types.front().kind})) {
      return annotation({types.front().kind}, is_result);
    }
    return all_are({Type::Kind::text, list, set, iterator}) ? annotation({iterator}, false) : "";
  }

  mustache::object definition(const Overloads& overloads) {
    const auto length = [](const Declaration* each) { return each->parameters.size(); };
    const Declaration& longest = **std::ranges::max_element(overloads, {}, length);
    const bool is_member = !longest.owner.empty();
    std::vector<std::string> parameters(is_member ? 1 : 0, "self");
    for (std::size_t i = 0; i < longest.parameters.size(); ++i) {
      std::vector<Type> types;
      for (const Declaration* each : overloads) {
        if (i < length(each)) {
          types.push_back(each->parameters[i].type);
        }
      }
      const std::string type =
          types.size() < overloads.size() ? "=None" : common_annotation(types, false);
      const bool is_bare = type.empty() || type.starts_with('=');
      parameters.push_back(longest.parameters[i].name + (is_bare ? "" : ": ") + type);
    }
    std::vector<Type> results;
    std::ranges::transform(overloads, std::back_inserter(results), &Declaration::result);
    const bool is_constructor = longest.kind == Declaration::Kind::constructor;
    const std::string result = is_constructor ? "None" : common_annotation(results, true);
    const std::string name = is_constructor ? "__init__" : longest.name;
    const Message todo{longest.result.kind == iterator ? "starter.todo_yield" : "starter.todo"};
    return {{"head", fmt::format("def {}({}){}{}:", name, join(parameters, ", "),
                                 result.empty() ? "" : " -> ", result)},
            {"todo", as_comment(say(todo), is_member ? "        # " : "    # ")},
            {"unwritten", say({"starter.unwritten", {{"name", name}}})}};
  }

  mustache::object class_fields(const Definitions::Class& planned) {
    const std::string base = planned.base.empty() ? "" : use_class(planned.base);
    mustache::list lines;
    mustache::list methods;
    if (!planned.inherited.empty()) {
      const auto names = join(planned.inherited, ", ");
      lines.emplace_back(
          as_comment(say({"starter.inherited", {{"base", base}, {"names", names}}}), "    # "));
    }
    for (const Overloads& member : planned.members) {
      if (const Declaration& first = *member.front(); first.kind == Declaration::Kind::attribute) {
        lines.emplace_back(fmt::format("    {}: {}", first.name, annotation(first.result, true)));
      } else {
        methods.emplace_back(definition(member));
      }
    }
    for (auto& method : methods) {
      method["is_apart"] = !lines.empty() || &method != methods.data();
    }
    if (planned.members.empty()) {
      lines.emplace_back("    pass");
    }
    return {{"name", planned.name},
            {"base", base.empty() ? "" : "(" + base + ")"},
            {"lines", lines},
            {"methods", methods}};
  }

  const Exercise& exercise_;
  const Assignment& assignment_;
  std::map<std::string, std::set<std::string>> imports_;
};

}  // namespace

std::string python_starter(const Exercise& exercise, const Assignment& assignment) {
  return PythonStarter(exercise, assignment).text();
}

}  // namespace grader::starters
