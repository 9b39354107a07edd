#include "grader/lang/cpp/build/instances.hpp"

#include <algorithm>
#include <array>
#include <kainjow/mustache.hpp>
#include <map>

#include "grader/lang/cpp/build/symbols.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {

namespace mustache = kainjow::mustache;

namespace {

const std::string instances_object = ".instances.o";

/// The element types of the vectors in the common list.
const std::vector<std::string> common_items = {"int", "long long", "std::string"};

/// Whether a type consists only of standard types, so that a student's file cannot affect its
/// instances. Booleans are excluded, since vector<bool> is a different template.
bool is_standard(const Type& type) {
  return std::ranges::none_of(std::array{Type::Kind::none, Type::Kind::any, Type::Kind::boolean,
                                         Type::Kind::iterator, Type::Kind::object},
                              [&](Type::Kind kind) { return type.involves(kind); });
}

/// The fields for one section of instances.cpp.mustache.
mustache::object blanks(const std::string& type, const std::string& item) {
  return {{"type", type},
          {"item", item},
          {"iterator", type + "::iterator"},
          {"const_iterator", type + "::const_iterator"}};
}

/// Keyed by C++ type, so that each type appears once and in a fixed order.
using Sections = std::map<std::string, mustache::object>;

void add_sections(const Type& type, Sections& sections) {
  for (const Type& item : type.items) {
    add_sections(item, sections);
  }
  if (type.items.empty() || !is_standard(type)) {
    return;
  }
  const std::string item = cpp_type(type.items.front());
  if (type.kind == Type::Kind::list && std::ranges::count(common_items, item) > 0) {
    return;
  }
  mustache::object& section = sections[cpp_type(type)] = blanks(cpp_type(type), item);
  section.insert({{"vector", type.kind == Type::Kind::list},
                  {"pair", type.kind == Type::Kind::tuple && type.items.size() == 2},
                  {"set", type.kind == Type::Kind::set},
                  {"map", type.kind == Type::Kind::dict},
                  {"mapped", cpp_type(type.items.back())}});
}

InstanceList render(const Sections& sections, bool is_common) {
  static const std::string layout = read_file(resource("toolchain/instances.cpp.mustache"));
  mustache::list types;
  for (const auto& [name, section] : sections) {
    types.emplace_back(section);
  }
  const auto text = [&](bool declaring) {
    return mustache::mustache(layout).render(
        mustache::object{{"common", is_common},
                         {"types", types},
                         {"declaring", declaring},
                         {"instance", declaring ? "extern template" : "template"},
                         {"function", declaring ? "template <>" : "template"},
                         {"member", declaring ? "template <> template <>" : "template"}});
  };
  return {text(true), text(false)};
}

/// Compiles the list into `entry`, with the names of its functions. None are listed if it fails.
void fill(const fs::path& entry, const Compiler& compiler, const InstanceList& list,
          const fs::path& header) {
  const TempDir folder(entry);
  write_file(folder / ".instances.cpp", list.definitions);
  const auto run = compiler.compile(
      folder.path(), {"-include", header, "-c", ".instances.cpp", "-o", instances_object},
      {header.parent_path()});
  std::set<std::string> functions;
  if (!exhaustion_of(run) && errors_in(run, folder.path()).empty()) {
    for (const Symbol& symbol : read_symbols(folder / instances_object)) {
      if (const auto path = symbol.path(); symbol.is_defined && !path.empty()) {
        functions.insert(path.back());
      }
    }
    write_file(entry / "instances.hpp", list.declarations);
    fs::rename(folder / instances_object, entry / "instances.o");
  }
  write_file(entry / "functions", join({functions.begin(), functions.end()}, "\n"));
}

}  // namespace

const InstanceList& InstanceList::common() {
  static const InstanceList list = [] {
    Sections sections;
    for (const std::string& item : common_items) {
      const std::string type = "std::vector<" + item + ">";
      (sections[type] = blanks(type, item)).emplace("vector", true);
    }
    return render(sections, true);
  }();
  return list;
}

InstanceList InstanceList::of(const Exercise& exercise) {
  Sections sections;
  for (const Declaration& declared : exercise.interface) {
    add_sections(declared.result, sections);
    for (const Parameter& parameter : declared.parameters) {
      add_sections(parameter.type, sections);
    }
  }
  return sections.empty() ? InstanceList{} : render(sections, false);
}

std::string InstanceList::key() const {
  return sha256_of_all({declarations, definitions});
}

Instances::Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
                     const fs::path& header)
    : files_(cache.entry("instances-" + sha256_of_all({compiler.identity(), list.key()}),
                         [&](const fs::path& entry) { fill(entry, compiler, list, header); })) {
  const std::string functions = read_file(*files_ / "functions");
  for (const auto name : lines_of(functions)) {
    functions_.emplace(name);
  }
}

bool Instances::may_hide(const std::set<std::string>& functions) const {
  return std::ranges::any_of(functions, [&](const std::string& name) {
    return functions_.contains(name.substr(name.rfind(':') + 1));
  });
}

}  // namespace grader
