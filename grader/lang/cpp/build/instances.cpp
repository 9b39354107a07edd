#include "grader/lang/cpp/build/instances.hpp"

#include <algorithm>
#include <array>
#include <kainjow/mustache.hpp>
#include <map>

#include "grader/lang/cpp/build/binding.hpp"
#include "grader/lang/cpp/build/symbols.hpp"
#include "grader/run/runnable.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {

namespace mustache = kainjow::mustache;

namespace {

using Kind = Type::Kind;

const std::string instances_object = ".instances.o";

/// The element types of the vectors in the common list.
const std::vector<std::string> common_items = {"int", "long long", "std::string"};

/// Whether a type consists only of standard types, so that a student's file cannot affect its
/// instances. Booleans are excluded, since vector<bool> is a different template.
bool is_standard(const Type& type) {
  return std::ranges::none_of(
      std::array{Kind::none, Kind::any, Kind::boolean, Kind::iterator, Kind::object},
      [&](Kind kind) { return type.involves(kind); });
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
  if (type.kind == Kind::list && std::ranges::count(common_items, item) > 0) {
    return;
  }
  mustache::object& section = sections[cpp_type(type)] = blanks(cpp_type(type), item);
  section.insert({{"vector", type.kind == Kind::list},
                  {"pair", type.kind == Kind::tuple && type.items.size() == 2},
                  {"set", type.kind == Kind::set},
                  {"map", type.kind == Kind::dict},
                  {"mapped", cpp_type(type.items.back())}});
}

/// Adds a type's generator, and the variants a call may need: of `long long`, and `char` for text.
void add_generators(const Type& type, Sections& sections) {
  if (type.kind != Kind::iterator || !is_standard(type.items.front())) {
    return;
  }
  const Type& item = type.items.front();
  for (const std::string& name : {cpp_type(item), cpp_type(item, "", "long long"),
                                  item.kind == Kind::text ? "char" : cpp_type(item)}) {
    sections[name] = {{"type", "Generator<" + name + ">"}, {"generator", true}};
  }
}

template <class Add>
Sections sections_of(const Exercise& exercise, Add add) {
  Sections sections;
  for (const Declaration& declared : exercise.interface) {
    add(declared.result, sections);
    for (const Parameter& parameter : declared.parameters) {
      add(parameter.type, sections);
    }
  }
  return sections;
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

/// Whether the symbol is a variable of which each object file would have its own copy.
bool is_private_variable(const Symbol& symbol) {
  return symbol.is_defined && !symbol.is_function && !symbol.is_exported && symbol.size > 0 &&
         !symbol.is_reserved();
}

/// Compiles the list and returns the names of the object's functions, or none if it is unusable.
std::set<std::string> compile(const Compiler& compiler, const InstanceList& list,
                              const fs::path& header, const std::vector<fs::path>& objects,
                              const fs::path& folder) {
  const auto worked = [&](const sandbox::Finished& run) {
    return !exhaustion_of(run) && errors_in(run, folder).empty();
  };
  write_files(folder, list.given);
  write_file(folder / ".instances.cpp", list.definitions);
  if (!worked(compiler.compile(
          folder,
          {"-fno-gnu-unique", "-include", header, "-c", ".instances.cpp", "-o", instances_object},
          {header.parent_path()}))) {
    return {};
  }
  const std::vector<Symbol> symbols = read_symbols(folder / instances_object);
  if (!list.given.empty()) {
    // Linking two copies fails if a header has a non-inline definition, or needs student code.
    write_file(folder / ".twin.o", read_file(folder / instances_object));
    std::vector<fs::path> others = objects;
    others.push_back(folder / ".twin.o");
    if (std::ranges::any_of(symbols, is_private_variable) ||
        !worked(compiler.link(folder, instances_object, ".trial", others))) {
      return {};
    }
  }
  std::set<std::string> functions;
  for (const Symbol& symbol : symbols) {
    if (const auto path = symbol.path(); symbol.is_defined && !path.empty()) {
      functions.insert(path.back());
    }
  }
  return functions;
}

void fill(const fs::path& entry, const Compiler& compiler, const InstanceList& list,
          const fs::path& header, const std::vector<fs::path>& objects) {
  const TempDir folder(entry);
  const auto functions = compile(compiler, list, header, objects, folder.path());
  write_file(entry / "functions", join({functions.begin(), functions.end()}, "\n"));
  if (!functions.empty()) {
    write_file(entry / "instances.hpp", list.declarations);
    compiler.merge_sections(folder.path(), instances_object);
    fs::rename(folder / instances_object, entry / "instances.o");
  }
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
  const Sections sections = sections_of(exercise, add_sections);
  return sections.empty() ? InstanceList{} : render(sections, false);
}

InstanceList InstanceList::of_given(const Exercise& exercise,
                                    const std::vector<SourceFile>& given) {
  if (exercise.given_headers.empty()) {
    return {};
  }
  const Draft nothing(std::vector<SourceFile>{{exercise.file_name(), ""}});
  InstanceList list = render(sections_of(exercise, add_generators), false);
  list.definitions.insert(0,
                          Binding(exercise, given, {}, nothing).text(true, Binding::Units::given));
  list.given = given;
  return list;
}

std::string InstanceList::key() const {
  return sha256_of_all({declarations, definitions, hash_of(given)});
}

Instances::Instances(const Compiler& compiler, const Cache& cache, const InstanceList& list,
                     const fs::path& header, const std::vector<fs::path>& objects)
    : files_(cache.entry(
          "instances-" + sha256_of_all({compiler.identity(), list.key()}),
          [&](const fs::path& entry) { fill(entry, compiler, list, header, objects); })) {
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
