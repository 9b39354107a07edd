#include "grader/lang/cpp/starter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/feedback/catalogue.hpp"
#include "grader/lang/cpp/heads.hpp"
#include "grader/starters/definitions.hpp"
#include "grader/starters/templates.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/text.hpp"

namespace grader::starters {
namespace {

using Kind = Declaration::Kind;

class CppStarter {
 public:
  CppStarter(const Exercise& exercise, const Assignment& assignment)
      : exercise_(exercise), definitions_(definitions_of(exercise, assignment)) {}

  std::string text() {
    mustache::list announced;
    for (const auto& each : definitions_.classes) {
      if (definitions_.classes.size() > 1) {
        announced.emplace_back(
            mustache::object{{"opening", enter_namespace_of(each.name, announced.empty())},
                             {"key", key_of(each)},
                             {"name", each.name}});
      }
    }
    mustache::list classes;
    for (const auto& each : definitions_.classes) {
      classes.emplace_back(class_fields(each));
      classes.back()["opening"] = opening_of(each.name);
    }
    mustache::list functions;
    for (const Overloads& function : definitions_.functions) {
      const std::size_t first = functions.size();
      const std::string& name = function.front()->name;
      add_definitions(function, "", functions);
      functions.at(first)["opening"] = opening_of(name);
    }
    const std::string code = fill(
        "lang/cpp/starter",
        {{"library", mustache::list(library_.begin(), library_.end())},
         {"has_given", !exercise_.given_headers.empty()},
         {"given", mustache::list(exercise_.given_headers.begin(), exercise_.given_headers.end())},
         {"announced", announced},
         {"classes", classes},
         {"functions", functions}});
    return code + enter_namespace_of("", false);
  }

 private:
  /// The lines that lead from the open namespace to that of `subject`, each with its newline.
  /// `is_apart` asks for a blank line before what follows, even if the namespace stays the same.
  std::string enter_namespace_of(const std::string& subject, bool is_apart = true) {
    const std::string wanted = exercise_.namespace_of(subject);
    const std::string left = std::exchange(namespace_, wanted);
    std::string lines;
    if (left != wanted) {
      lines += left.empty() ? "" : fmt::format("\n}}  // namespace {}\n", left);
      lines += wanted.empty() ? "" : fmt::format("\nnamespace {} {{\n", wanted);
    }
    return lines + (is_apart || (left != wanted && !subject.empty()) ? "\n" : "");
  }

  /// Enters the namespace of `subject`, and brings in the classes that it could not otherwise see.
  std::string opening_of(const std::string& subject) {
    std::string lines = enter_namespace_of(subject);
    for (const auto& [name, home] : exercise_.namespaces) {
      for (const Declaration& declared : exercise_.interface) {
        if (declared.subject() == subject && declared.mentions(name) &&
            !(namespace_ + "::").starts_with(home + "::") &&
            written_.insert(namespace_ + " using " + name).second) {
          lines += fmt::format("using ::{}::{};\n\n", home, name);
        }
      }
    }
    return lines;
  }

  /// Whether the class only holds data, and its constructors take that data in order. As a struct
  /// it then needs no constructor.
  static bool is_aggregate(const Definitions::Class& planned) {
    std::vector<std::string> attributes;
    for (const Overloads& member : planned.members) {
      if (member.front()->kind == Kind::attribute) {
        attributes.push_back(member.front()->name);
      }
    }
    const auto fits = [&](const Declaration* each) {
      const auto& taken = each->parameters;
      return each->kind != Kind::method &&
             std::ranges::mismatch(taken, attributes, {}, &Parameter::name).in1 == taken.end();
    };
    return planned.base.empty() && !attributes.empty() &&
           std::ranges::all_of(planned.members, [&](const Overloads& member) {
             return std::ranges::all_of(member, fits);
           });
  }

  static std::string key_of(const Definitions::Class& planned) {
    return is_aggregate(planned) ? "struct" : "class";
  }

  /// Arguments for a constructor of class `name`, taken from `available` where name and type match.
  std::string arguments_for(const std::string& name,
                            const std::vector<Parameter>& available) const {
    const auto constructors = exercise_.signatures(name + ".__init__");
    std::vector<std::string> arguments;
    for (const auto& wanted :
         constructors.empty() ? std::vector<Parameter>() : constructors.front()->parameters) {
      const auto same = std::ranges::find(available, wanted.name, &Parameter::name);
      const Type& type = wanted.type;
      arguments.push_back(
          same != available.end() && same->type == type ? cpp_name(same->name)
          : type.kind == Type::Kind::object && type.class_name != name
              ? fmt::format("{}({})", type.class_name, arguments_for(type.class_name, {}))
              : "{}");
    }
    return join(arguments, ", ");
  }

  std::string attribute_line(const Declaration& declared) {
    const Type& type = declared.result;
    add_headers(type, library_);
    const std::string line = fmt::format("{} {}", cpp_type(type), declared.name);
    const bool is_unfit = type.involves(Type::Kind::any) || type.involves(Type::Kind::none) ||
                          type.kind == Type::Kind::iterator ||
                          (type.kind != Type::Kind::list && declared.mentions(declared.owner));
    if (is_unfit) {
      return "// " + say({"starter.todo_attribute", {{"name", declared.name}}});
    }
    const bool needs_value = type.kind == Type::Kind::object || !line.starts_with("std::");
    return needs_value ? fmt::format("{}{{{}}};", line, arguments_for(type.class_name, {}))
                       : line + ";";
  }

  void add_definitions(const Overloads& overloads, const std::string& base, mustache::list& to) {
    const Declaration& first = *overloads.front();
    const std::string opening = first.owner.empty() ? "  // " : "    // ";
    const std::string todo =
        say({first.result.kind == Type::Kind::iterator && first.name != "__iter__"
                 ? "starter.todo_co_yield"
                 : "starter.todo"});
    for (Head head : cpp_heads(overloads, library_)) {
      if (head.text == fmt::format("{0}(const {0}& other)", first.owner) && !base.empty()) {
        head.text += fmt::format(" : {}(other)", base);
      } else if (first.kind == Kind::constructor && !base.empty()) {
        head.text += fmt::format(" : {}({})", base, arguments_for(base, head.parameters));
      }
      if (written_.insert(first.owner + head.text).second) {
        const std::string name = first.kind == Kind::constructor ? first.owner : head.name;
        to.emplace_back(mustache::object{
            {"template", head.generics.empty() ? mustache::data(false) : head.generics},
            {"opening", "\n"},
            {"head", head.text},
            {"todo", as_comment(todo, opening)},
            {"unwritten", say({"starter.unwritten", {{"name", name}}})}});
      }
    }
  }

  mustache::object class_fields(const Definitions::Class& planned) {
    std::string base = planned.base;
    for (auto dot = base.find('.'); dot != std::string::npos; dot = base.find('.')) {
      base.replace(dot, 1, "::");
    }
    mustache::list lines;
    mustache::list methods;
    if (!planned.inherited.empty()) {
      const auto names = join(planned.inherited, ", ");
      lines.emplace_back(
          as_comment(say({"starter.inherited", {{"base", base}, {"names", names}}}), "  // "));
    }
    if (planned.inherits_constructors) {
      lines.emplace_back(fmt::format("  using {}::{};", base, base.substr(base.rfind(':') + 1)));
    }
    for (const Overloads& member : planned.members) {
      if (member.front()->kind == Kind::attribute) {
        lines.emplace_back("  " + attribute_line(*member.front()));
      } else if (!is_aggregate(planned)) {
        add_definitions(member, base, methods);
      }
    }
    for (auto& method : methods) {
      method["is_apart"] = !lines.empty() || &method != methods.data();
    }
    return {{"key", key_of(planned)}, {"is_class", !is_aggregate(planned)},
            {"name", planned.name},   {"base", base.empty() ? "" : " : public " + base},
            {"lines", lines},         {"methods", methods}};
  }

  const Exercise& exercise_;
  Definitions definitions_;
  std::set<std::string> library_ = {"stdexcept"};
  std::set<std::string> written_;
  std::string namespace_;  ///< The one that is open.
};

}  // namespace

std::string cpp_starter(const Exercise& exercise, const Assignment& assignment) {
  return CppStarter(exercise, assignment).text();
}

}  // namespace grader::starters
