#include "grader/checks/suite/symbol_renaming.hpp"

#include <algorithm>
#include <map>

#include "grader/lang/cpp/build/symbols.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader::suites {
namespace {

/// Whether the symbol, or a type in its signature, is of one of these namespaces.
bool is_closed(const std::string& symbol, const Names& namespaces) {
  // The grader adds calls to the first two, and doctest's header calls the others at start-up.
  for (const char* allowed : {"_ZN8__grader9set_aside", "_ZN8__grader12constructing",
                              "_ZN7doctest6detail12setTestSuite", "_ZN7doctest6detail9TestSuite"}) {
    if (symbol.starts_with(allowed)) {
      return false;
    }
  }
  return symbol == "main" || std::ranges::any_of(namespaces, [&](const std::string& name) {
           const std::string scope = std::to_string(name.size()) + name;
           return symbol.find("N" + scope) != std::string::npos ||
                  symbol.find("NK" + scope) != std::string::npos;
         });
}

Names defined_by_suite(const Unit& unit) {
  Names names;
  for (const auto& [name, text] : unit.files) {
    for (const Item& item : name.starts_with(suite_prefix) ? outline(text) : std::vector<Item>()) {
      names.insert(item.name);
    }
  }
  return names;
}

/// The C functions that the runner calls, less those that the teacher may have asked students for.
Names kept_for_runner(const fs::path& runner, const std::vector<UnitObject>& objects) {
  Names names;
  for (const Symbol& symbol : read_symbols(runner)) {
    if (!symbol.is_defined && !symbol.mangled.starts_with("_Z")) {
      names.insert(symbol.mangled);
    }
  }
  for (const UnitObject& object : objects) {
    for (const auto& [name, text] : object.unit.files) {
      for (const auto& word :
           object.unit.students.contains(name) ? std::vector<std::string>() : words_of(text)) {
        names.erase(word);
      }
    }
  }
  return names;
}

}  // namespace

std::vector<fs::path> objects_to_link(const std::vector<UnitObject>& objects, const Names& closed,
                                      const fs::path& runner, const fs::path& folder,
                                      const Compiler& compiler) {
  const Names for_runner = kept_for_runner(runner, objects);
  std::vector<std::vector<Symbol>> tables;
  std::map<std::string, int> mentions;
  Names students;
  Names replaced;
  for (const UnitObject& object : objects) {
    for (const Symbol& symbol : tables.emplace_back(read_symbols(object.build.program.value()))) {
      ++mentions[symbol.mangled];
      if (object.unit.owner == Unit::Owner::student && symbol.is_defined && symbol.is_exported) {
        students.insert(symbol.is_strong ? symbol.mangled : "");
        replaced.insert(symbol.is_function && for_runner.contains(symbol.mangled) ? symbol.mangled
                                                                                  : "");
      }
    }
  }
  std::vector<fs::path> paths;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const auto& [unit, key, build] = objects[index];
    const Names own = defined_by_suite(unit);
    Names renamed;
    for (const Symbol& symbol : tables[index]) {
      const std::string& name = symbol.mangled;
      const bool is_lone_global =
          !symbol.is_function && !name.starts_with('_') && mentions[name] == 1;
      const bool clashes =
          symbol.is_defined && symbol.is_strong &&
          (is_lone_global || (students.contains(name) && own.contains(symbol.path().back())));
      if (clashes || (unit.owner == Unit::Owner::student &&
                      (replaced.contains(name) || is_closed(name, closed)))) {
        renamed.insert(name);
      }
    }
    if (renamed.empty()) {
      paths.push_back(build.program.value());
      continue;
    }
    write_file(folder / key, read_file(build.program.value(), std::size_t{256} << 20));
    if (compiler.rename_symbols(folder, key, renamed, apart_suffix).ending.succeeded()) {
      paths.push_back(folder / key);
    } else {
      compiler.require_working(folder);  // Or else the object's own names are at fault.
    }
  }
  return paths;
}

}  // namespace grader::suites
