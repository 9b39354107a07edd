#include "grader/checks/suite/builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/checks/suite/unit_build.hpp"
#include "grader/lang/cpp/build/symbols.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

// Each name that nothing defines is put at an address of its own, where no memory is mapped. Using
// it is then a fault whose address says which name it was, whether it is code or data.
constexpr std::uint64_t first_undefined = 0x100000;
constexpr std::uint64_t undefined_size = 0x400;
constexpr std::size_t max_undefined = 2000;

bool forks(const Unit& unit) {
  return std::ranges::any_of(unit.files, [&](const SourceFile& file) {
    return !unit.students.contains(file.name) &&
           std::ranges::any_of(tokenize(file.text), [](const Token& token) {
             return token.text.find("_DEATH") != std::string_view::npos ||
                    is_one_of(token.text, {"EXPECT_EXIT", "ASSERT_EXIT", "fork"});
           });
  });
}

std::set<std::string> names_of_suite_in(const Unit& unit) {
  std::set<std::string> names;
  for (const auto& [name, text] : unit.files) {
    for (const Item& item : name.starts_with(suite_prefix) ? outline(text) : std::vector<Item>()) {
      names.insert(item.name);
    }
  }
  return names;
}

}  // namespace

const std::string* SuiteProgram::undefined_at(std::uint64_t address) const {
  const std::uint64_t index = (address - first_undefined) / undefined_size;
  return index < uncallable.size() ? &uncallable[index] : nullptr;
}

SuiteBuilder::SuiteBuilder(Tools& tools) : tools_(tools), toolchain_(tools.get<Toolchain>()) {}

const FrameworkBuild& SuiteBuilder::framework_of(const Suite& suite,
                                                 const Exercise& exercise) const {
  std::string key = exercise.name + " " + suite.framework;
  for (const auto& [name, path] : suite.code) {
    key += is_framework_copy(name.string()) ? " " + path.string() : "";
  }
  return *frameworks_.get(key, [&] {
    return std::make_unique<const FrameworkBuild>(suite, settings_of(exercise), toolchain_);
  });
}

SuiteProgram SuiteBuilder::build(const Suite& suite, const Exercise& exercise,
                                 const std::vector<SourceFile>& files,
                                 Sanitizers sanitizers) const {
  const auto lock = tools_.gate().together();
  const Compiler& compiler = toolchain_.compiler();
  const FrameworkBuild& framework = framework_of(suite, exercise);
  const Assignment& assignment = tools_.assignment();
  std::vector<Object> objects;
  std::vector<std::string> facts = {framework.identity()};
  std::vector<Diagnostic> errors;
  bool may_fork = false;
  bool at_first_try = true;
  for (const Unit& unit :
       units_of(suite, exercise, files, assignment, framework.macros(), compiler)) {
    Object object = compile(unit, exercise, framework, sanitizers);
    errors.insert(errors.end(), object.build.errors.begin(), object.build.errors.end());
    at_first_try &= object.build.at_first_try;
    may_fork |= unit.owner == Unit::Owner::suite && forks(unit);
    if (object.build.program) {
      facts.push_back(objects.emplace_back(std::move(object)).key);
    } else if (unit.files.front().name == suite_prefix + suite.code.front().name.string() ||
               !assignment.partial_compile) {
      return {object.build};
    }
  }
  Build linked = cached_build(compiler, toolchain_.cache(), "suite-" + sha256_of_all(facts),
                              tools_.scratch(), [&](const fs::path& folder) {
                                return link(folder, objects, exercise, framework, sanitizers);
                              });
  linked.errors.insert(linked.errors.end(), errors.begin(), errors.end());
  linked.at_first_try = at_first_try;
  return {std::move(linked), sanitizers, may_fork};
}

SuiteBuilder::Object SuiteBuilder::compile(const Unit& unit, const Exercise& exercise,
                                           const FrameworkBuild& framework,
                                           Sanitizers sanitizers) const {
  const Compiler& compiler = toolchain_.compiler();
  const std::string& name = unit.files.front().name;
  const bool is_cpp = language_of_source(name) == Language();
  const bool is_teachers = unit.students.empty();
  UnitRequest request{.unit = unit,
                      .flags = compile_flags(settings_of(exercise), sanitizers),
                      .partial = tools_.assignment().partial_compile && is_cpp && !is_teachers};
  std::vector<std::string> facts = {
      unit.uses_framework ? framework.identity() : compiler.identity(),
      sha256_of_all(request.flags), request.partial ? "partial" : "whole"};
  for (const auto& [file, text] : unit.files) {
    facts.insert(facts.end(), {file, text});
  }
  const std::string key = "unit-" + sha256_of_all(facts);

  const auto make = [&](const fs::path& folder) {
    auto& flags = request.flags;
    if (!is_cpp) {
      flags.emplace_back("-xc");
    } else if (unit.uses_framework) {
      const fs::path header = framework.header(sanitizers);
      flags.insert(flags.end(), framework.search_flags().begin(), framework.search_flags().end());
      flags.insert(flags.end(), {"-include", header});
      request.readable = {header.parent_path()};
    } else {
      flags.insert(flags.end(), {"-include", resource("harness/suite/set_aside.hpp")});
    }
    Build build = compile_unit(folder, request, compiler);
    build.at_first_try = true;
    if (build.errors.empty() || !is_cpp || names_standard(settings_of(exercise)) ||
        (!is_teachers && !unit.students.contains(build.errors.front().file))) {
      return build;
    }
    flags.push_back(newer_standard);
    fs::create_directory(folder / ".newer");
    Build newer = compile_unit(folder / ".newer", request, compiler);
    const bool is_better =
        newer.program && (!build.program || newer.errors.size() < build.errors.size());
    return is_better ? newer : build;
  };
  const auto build = [&] {
    return cached_build(compiler, toolchain_.cache(), key, tools_.scratch(), make);
  };
  Object object{unit.owner, key, is_teachers ? teachers_objects_.get(key, build) : build(),
                names_of_suite_in(unit)};
  if (is_teachers && !object.build.program) {
    const Diagnostic& error = object.build.errors.front();
    throw InputError(shown_name(error.file), error.line, "this does not compile: " + error.message);
  }
  return object;
}

/// Makes two sorts of name local to their object. A suite's helper may have the name of a
/// student's, and a student's global `int read` would be taken for the C library's function.
std::vector<fs::path> SuiteBuilder::without_clashes(const std::vector<Object>& objects,
                                                    const fs::path& folder) const {
  std::vector<std::vector<Symbol>> tables;
  std::map<std::string, int> mentions;
  std::set<std::string> students;
  for (const Object& object : objects) {
    for (const Symbol& symbol : tables.emplace_back(read_symbols(object.build.program.value()))) {
      ++mentions[symbol.mangled];
      if (object.owner == Unit::Owner::student && symbol.is_defined && symbol.is_strong) {
        students.insert(symbol.mangled);
      }
    }
  }
  std::vector<fs::path> paths;
  for (const Object& object : objects) {
    std::vector<std::string> clashes;
    for (const Symbol& symbol : tables.at(paths.size())) {
      const std::string& name = symbol.mangled;
      const bool is_lone_global =
          !symbol.is_function && !name.starts_with('_') && mentions[name] == 1;
      if (symbol.is_defined && symbol.is_strong &&
          (is_lone_global ||
           (students.contains(name) && object.own_names.contains(symbol.path().back())))) {
        clashes.push_back(name);
      }
    }
    fs::path& path = paths.emplace_back(object.build.program.value());
    if (!clashes.empty()) {
      write_file(folder / object.key, read_file(path));
      path = folder / object.key;
      toolchain_.compiler().hide_symbols(folder, object.key, clashes);
    }
  }
  return paths;
}

Build SuiteBuilder::link(const fs::path& folder, const std::vector<Object>& objects,
                         const Exercise& exercise, const FrameworkBuild& framework,
                         Sanitizers sanitizers) const {
  // The first definition of a name is kept, so no student's code can replace the framework's.
  std::vector<fs::path> inputs = framework.objects();
  std::vector<std::string> flags = settings_of(exercise).flags;
  flags.insert(flags.end(), {"-pthread", "-Wl,--allow-multiple-definition,--build-id=none",
                             "-Wl,--wrap=sigaction,--wrap=mkstemp"});
  if (sanitizers == Sanitizers::on) {
    flags.emplace_back("-fsanitize=address");
    inputs.insert(inputs.end(), {resource("harness/leaks.o"), resource("harness/crash_trace.o")});
  }
  std::ranges::copy(without_clashes(objects, folder), std::back_inserter(inputs));
  inputs.insert(inputs.end(), framework.objects().begin() + 1, framework.objects().end());

  std::vector<std::string> arguments(inputs.begin(), inputs.end());
  std::set<std::string> placed;
  Build build;
  while (true) {
    const Linked linked =
        toolchain_.compiler().link_whole(folder, arguments, "suite", flags, inputs);
    if (linked.ending.succeeded()) {
      build.program = folder / "suite";
      return build;
    }
    const std::size_t before = placed.size();
    for (const CompilerError& use : linked.undefined) {
      if (is_identifier(use.undefined_symbol) && placed.size() < max_undefined &&
          placed.insert(use.undefined_symbol).second) {
        arguments.push_back(
            fmt::format("--defsym={}={:#x}", use.undefined_symbol,
                        first_undefined + build.uncallable.size() * undefined_size));
        const std::size_t name = use.message.find('\'') + 1;
        build.uncallable.push_back(use.message.substr(name, use.message.rfind('\'') - name));
      }
    }
    if (placed.size() == before) {
      const auto exhaustion = exhaustion_of(linked);
      toolchain_.compiler().require_working(folder);
      return {.errors = {{.file = exercise.main_file(),
                          .message = exhaustion ? *exhaustion
                                                : errors_in(linked, folder).front().message}}};
    }
  }
}

}  // namespace grader::suites
