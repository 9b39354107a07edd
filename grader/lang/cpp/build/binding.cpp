#include "grader/lang/cpp/build/binding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/lang/cpp/build/binding_entry.hpp"
#include "grader/lang/cpp/build/scopes.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

std::string unit_name(std::string_view kind, const auto& id) {
  return fmt::format("<binding {} {}>", kind, id);
}

std::string base_unit(const std::string& name, std::string base) {
  std::ranges::replace(base, ':', '.');  // A colon would end the file's name in a diagnostic.
  return unit_name("base", name + " " + base);
}

/// Whether one of the files declares `name` directly in the namespace.
bool declares_in(const std::vector<SourceFile>& files, const std::string& name_space,
                 const std::string& name) {
  return std::ranges::any_of(files, [&](const SourceFile& file) {
    return std::ranges::any_of(scoped_outline(file.text), [&](const ScopedItem& item) {
      return item.name == name && item.owner.empty() && item.name_space == name_space;
    });
  });
}

bool takes_integers(const Declaration& declared) {
  return std::ranges::any_of(declared.parameters, [](const Parameter& parameter) {
    return parameter.type.involves(Type::Kind::integer);
  });
}

mustache::list list_of(const std::vector<std::string>& texts) {
  return {texts.begin(), texts.end()};
}

}  // namespace

bool needs_students_class(const Declaration& declared, const Exercise& exercise) {
  return std::ranges::any_of(exercise.interface, [&](const Declaration& other) {
    return !other.given && !other.owner.empty() && declared.mentions(other.owner);
  });
}

Binding::Binding(const Exercise& exercise, const std::vector<SourceFile>& given,
                 std::vector<std::pair<std::string, std::string>> bases, const Draft& draft)
    : exercise_(exercise), given_(given), bases_(std::move(bases)), draft_(draft) {
  // A name that is not in the teacher's namespace is looked for in the global one.
  const auto files = exercise.namespaces.empty() ? std::vector<SourceFile>() : draft.files();
  const auto qualify = [&](const std::string& name, const std::string& name_space) {
    if (!name_space.empty() &&
        (declares_in(files, name_space, name) || declares_in(given, name_space, name))) {
      qualified_.emplace(name, name_space + "::" + name);
    }
  };
  for (const auto& [name, name_space] : exercise.namespaces) {
    qualify(name, name_space);
  }
  for (const auto& [name, base] : bases_) {
    qualify(base, exercise.namespace_of(name));
  }
  for (const auto& declared : exercise.interface) {
    const bool may_exist = declared.given || draft.may_mention(declared.subject());
    problems_.push_back(may_exist ? std::nullopt : std::optional(Problem{"missing"}));
    if (!may_exist && !declared.owner.empty()) {
      dropped_.insert(unit_name("class", declared.owner));
    }
  }
}

std::string Binding::qualified(const std::string& name) const {
  return qualified_.contains(name) ? qualified_.at(name) : name;
}

Type Binding::qualified(Type type) const {
  type.class_name = qualified(type.class_name);
  for (Type& item : type.items) {
    item = qualified(item);
  }
  return type;
}

Declaration Binding::qualified(Declaration declared) const {
  (declared.owner.empty() ? declared.name : declared.owner) = qualified(declared.subject());
  declared.result = qualified(declared.result);
  for (Parameter& parameter : declared.parameters) {
    parameter.type = qualified(parameter.type);
  }
  return declared;
}

bool Binding::is_unit(const std::string& file) {
  return file.starts_with("<binding ");
}

bool Binding::is_spare(const std::string& unit) {
  return unit.starts_with("<binding wide ");
}

std::optional<Location> Binding::place_of(const Declaration& declared) const {
  for (const auto& use : cpp_uses(declared)) {
    if (auto place = draft_.place_of(declared.owner, use.name)) {
      return place;
    }
  }
  return declared.kind == Declaration::Kind::constructor ? draft_.place_of("", declared.owner)
                                                         : std::nullopt;
}

std::optional<Binding::Problem> Binding::problem_of(std::size_t index) const {
  const Declaration& declared = exercise_.interface[index];
  // Report a removal even if the call compiles, through an inherited member or default constructor.
  for (const auto& use : cpp_uses(declared)) {
    if (const auto cause = draft_.removal_of(declared.owner, use.name)) {
      return Problem{"broken", *cause};
    }
  }
  if (problems_[index] && problems_[index]->kind == "missing") {
    if (const auto cause = draft_.possible_loss_of(declared.subject())) {
      return Problem{"broken", *cause};
    }
  }
  return problems_[index];
}

bool Binding::is_pasted_in(const std::string& header) const {
  const auto items = outline(std::ranges::find(given_, header, &SourceFile::name)->text);
  return std::ranges::any_of(items, [&](const Item& item) {
    return item.kind == Item::Kind::type && item.owner.empty() && draft_.defines_class(item.name);
  });
}

std::vector<std::string> Binding::headers(bool standard_types) const {
  std::vector<std::string> headers;
  for (const auto& name : exercise_.given_headers) {
    if (!is_pasted_in(name)) {
      headers.push_back(fmt::format("\"{}\"", name));
    }
  }
  std::set<std::string> library;
  for (const auto& declared : exercise_.interface) {
    if (standard_types && declared.kind == Declaration::Kind::attribute) {
      add_headers(declared.result, library);
    }
    for (const auto& parameter : declared.parameters) {
      if (standard_types) {
        add_headers(parameter.type, library);
      }
      if (parameter.type.involves(Type::Kind::iterator)) {
        library.insert("harness/generators.hpp");
      }
    }
  }
  for (const auto& name : library) {
    headers.push_back(fmt::format("<{}>", name));
  }
  return headers;
}

std::string Binding::text(bool standard_types) const {
  mustache::list classes;
  mustache::list entries;
  mustache::list problems;
  std::set<std::string> seen_classes;
  auto macros = draft_.macros();
  for (std::size_t index = 0; index < exercise_.interface.size(); ++index) {
    const Declaration& declared = exercise_.interface[index];
    std::erase(macros, declared.subject());
    if (const auto unit = unit_name("class", declared.owner);
        !declared.owner.empty() && !dropped_.contains(unit) && seen_classes.insert(unit).second) {
      classes.emplace_back(mustache::object{
          {"unit", unit}, {"name", declared.owner}, {"type", qualified(declared.owner)}});
    }

    const auto signatures = exercise_.signatures(declared.full_name());
    const auto wide_unit = unit_name("wide", index);
    const bool is_wide =
        standard_types && takes_integers(declared) && !dropped_.contains(wide_unit);
    const auto problem = problem_of(index);
    const auto add = [&](mustache::object fields, bool is_setter) {
      fields.insert({{"unit", unit_name("entry", index)},
                     {"wide", is_wide},
                     {"wide_unit", wide_unit},
                     {"id", std::to_string(index) + (is_setter ? "_set" : "")},
                     {"name", declared.full_name() + (is_setter ? "=" : "")},
                     {"signature", std::to_string(std::ranges::find(signatures, &declared) -
                                                  signatures.begin())}});
      if (problem) {
        fields.insert({{"kind", problem->kind},
                       {"file", cpp_string(problem->where.file)},
                       {"line", std::to_string(problem->where.line)},
                       {"message", cpp_string(problem->where.message)}});
      }
      (problem ? problems : entries).emplace_back(fields);
    };
    const Declaration called = qualified(declared);
    add(call_entry(called, standard_types), false);
    if (declared.kind == Declaration::Kind::attribute) {
      add(setter_entry(called, standard_types), true);
    }
  }
  mustache::list bases;
  for (const auto& [name, base] : confirmed_bases()) {
    bases.emplace_back(mustache::object{
        {"unit", base_unit(name, base)}, {"name", qualified(name)}, {"base", qualified(base)}});
  }
  static const std::string layout = read_file(resource("toolchain/binding.cpp.mustache"));
  return mustache::mustache(layout).render(
      mustache::object{{"source", draft_.main_file()},
                       {"macros", list_of(macros)},
                       {"headers", list_of(headers(standard_types))},
                       {"classes", classes},
                       {"bases", bases},
                       {"entries", entries},
                       {"problems", problems}});
}

bool Binding::drop(const std::string& unit, const std::optional<Diagnostic>& within) {
  for (std::size_t index = 0; index < problems_.size(); ++index) {
    if (unit != unit_name("entry", index) || problems_[index]) {
      continue;
    }
    const Declaration& declared = exercise_.interface[index];
    if (within) {
      problems_[index] = {"broken", *within};
    } else if (const auto place = place_of(declared)) {
      problems_[index] = {"signature", {place->file, place->position.line}};
    } else {
      problems_[index] = {"missing"};
    }
  }
  return dropped_.insert(unit).second;
}

bool Binding::drop_undefined(const std::string& unit) {
  for (std::size_t index = 0; index < problems_.size(); ++index) {
    if (unit == unit_name("entry", index)) {
      // The linker cannot tell an entry from its spare unit, so first try dropping only the spare.
      if (dropped_.insert(unit_name("wide", index)).second) {
        return true;
      }
      problems_[index] = {"missing"};
    }
  }
  return dropped_.insert(unit).second;
}

bool Binding::drop_borrowed(const std::set<std::string>& defined) {
  const auto macros = draft_.macros();
  bool dropped = false;
  for (std::size_t index = 0; index < problems_.size(); ++index) {
    const Declaration& declared = exercise_.interface[index];
    if (declared.kind == Declaration::Kind::function && !declared.given && !problem_of(index) &&
        !defined.contains(qualified(declared.name)) && !place_of(declared) &&
        std::ranges::find(macros, declared.name) == macros.end()) {
      problems_[index] = {"missing"};
      dropped = true;
    }
  }
  return dropped;
}

std::vector<std::string> Binding::uncallable(std::string_view kind) const {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < problems_.size(); ++index) {
    const std::string name = exercise_.interface[index].full_name();
    if (const auto problem = problem_of(index); problem &&
                                                (kind.empty() || problem->kind == kind) &&
                                                std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

std::vector<std::pair<std::string, std::string>> Binding::confirmed_bases() const {
  auto confirmed = bases_;
  std::erase_if(confirmed, [&](const auto& pair) {
    return dropped_.contains(base_unit(pair.first, pair.second));
  });
  return confirmed;
}

}  // namespace grader
