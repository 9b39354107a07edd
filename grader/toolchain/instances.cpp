#include "grader/toolchain/instances.hpp"

#include <algorithm>
#include <kainjow/mustache.hpp>
#include <map>

#include "grader/toolchain/cpp_spelling.hpp"
#include "grader/toolchain/symbols.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

namespace mustache = kainjow::mustache;
using Kind = Type::Kind;

/// The items of the vectors in the common list.
const std::vector<std::string> common_items = {"int", "long long", "std::string"};

/// Whether the standard library is all that there is to it, so that nothing in a student's file has
/// a bearing on its instances. Booleans are left out, since a vector of them is another template.
bool is_standard(const Type& type) {
  return std::ranges::none_of(
      std::array{Kind::none, Kind::any, Kind::boolean, Kind::iterator, Kind::object},
      [&](Kind kind) { return type.involves(kind); });
}

/// What fills one of the template's sections.
mustache::object blanks(const std::string& type, const std::string& item) {
  return {{"type", type},
          {"item", item},
          {"iterator", type + "::iterator"},
          {"const_iterator", type + "::const_iterator"}};
}

/// By the C++ type, so that each comes once and their order is fixed.
using Sections = std::map<std::string, mustache::object>;

void add_sections(const Type& type, Sections& sections) {
  for (const Type& item : type.items) {
    add_sections(item, sections);
  }
  if (type.items.empty() || !is_standard(type)) {
    return;
  }
  const std::string item = cpp_type(type.items.front());
  if (type.kind == Kind::list && std::ranges::count(common_items, item) > 0) {
    return;
  }
  mustache::object& section = sections[cpp_type(type)] = blanks(cpp_type(type), item);
  section.insert({{"vector", type.kind == Kind::list},
                  {"set", type.kind == Kind::set},
                  {"map", type.kind == Kind::dict},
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

void compile(const Compiler& compiler, const InstanceList& list, const fs::path& header,
             const fs::path& folder) {
  const auto accepts = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"-include", header, "-xc++"});
    const auto run = compiler.compile(folder, arguments, {header.parent_path()});
    return !exhaustion_of(run) && errors_in(run, folder).empty();
  };
  write_file(folder / "instances.hpp", list.declarations);
  write_file(folder / "instances.cpp", list.definitions);
  std::set<std::string> functions;
  if (accepts({"-c", "instances.cpp"})) {
    for (const Symbol& symbol : read_symbols(folder / "instances.o")) {
      if (const auto path = symbol.path(); symbol.is_defined && !path.empty()) {
        functions.insert(path.back());
      }
    }
  }
  write_file(folder / "functions", join({functions.begin(), functions.end()}, "\n"));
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

Instances::Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
                     const fs::path& header)
    : files_(cache.entry(
          "instances-" + sha256_of_all({compiler.identity(), list.declarations, list.definitions}),
          [&](const fs::path& folder) { compile(compiler, list, header, folder); })) {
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
