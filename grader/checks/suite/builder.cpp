#include "grader/checks/suite/builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/checks/suite/unit_build.hpp"
#include "grader/syntax/cpp/tokens.hpp"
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

/// Whether `one` has a program, and has no error on a line where `other` has none.
bool has_no_other_errors(const Build& one, const Build& other) {
  return one.program &&
         (!other.program || std::ranges::all_of(one.errors, [&](const Diagnostic& error) {
           return std::ranges::any_of(other.errors, [&](const Diagnostic& each) {
             return each.file == error.file && each.line == error.line;
           });
         }));
}

bool needs_vtables(const Build& build) {
  return std::ranges::any_of(build.uncallable, [](const std::string& name) {
    return name.starts_with("vtable for ") || name.starts_with("typeinfo for ");
  });
}

}  // namespace

const std::string* SuiteProgram::undefined_at(std::uint64_t address) const {
  const std::uint64_t index = (address - first_undefined) / undefined_size;
  return index < uncallable.size() ? &uncallable[index] : nullptr;
}

SuiteBuilder::SuiteBuilder(Tools& tools) : tools_(tools), toolchain_(tools.get<Toolchain>()) {}

const FrameworkBuild& SuiteBuilder::framework_of(const Suite& suite,
                                                 const Exercise& exercise) const {
  std::string key = exercise.name + " " + suite.framework + join(settings_of(exercise).flags, " ");
  for (const auto& [name, path] : suite.code) {
    key += is_framework_copy(name.string()) ? " " + path.string() : "";
  }
  return *frameworks_.get(key, [&] {
    return std::make_unique<const FrameworkBuild>(suite, settings_of(exercise), toolchain_);
  });
}

SuiteProgram SuiteBuilder::build(Suite suite, const Exercise& exercise,
                                 const std::vector<SourceFile>& files,
                                 Sanitizers sanitizers) const {
  Workarounds& workarounds = suite.workarounds;
  Names& renamed = workarounds.renamed_helpers;
  std::ranges::set_intersection(suite.helpers, outer_names_in(files),
                                std::inserter(renamed, renamed.end()));
  SuiteProgram best = build_once(suite, exercise, files, sanitizers);
  const auto try_with = [&](auto& setting, auto value, std::size_t most_errors) {
    std::swap(setting, value);
    if (SuiteProgram other = build_once(suite, exercise, files, sanitizers);
        has_no_other_errors(other, best) && other.errors.size() <= most_errors) {
      best = std::move(other);
    } else {
      setting = std::move(value);
    }
  };
  // A helper that overloads a function of the library, such as to_string, has to keep its name.
  for (const std::string& name : Names(renamed)) {
    const auto is_in_suite = [](const Diagnostic& each) {
      return each.file.starts_with(suite_prefix);
    };
    if (std::ranges::any_of(best.errors, is_in_suite)) {
      Names others = renamed;
      others.erase(name);
      try_with(renamed, others, best.errors.size() - 1);
    }
  }
  if (needs_vtables(best)) {
    try_with(workarounds.emits_vtables, true, best.errors.size());
  }
  return best;
}

SuiteProgram SuiteBuilder::build_once(const Suite& suite, const Exercise& exercise,
                                      const std::vector<SourceFile>& files,
                                      Sanitizers sanitizers) const {
  const auto lock = tools_.gate().together();
  const Compiler& compiler = toolchain_.compiler();
  const FrameworkBuild& framework = framework_of(suite, exercise);
  const Assignment& assignment = tools_.assignment();
  std::vector<UnitObject> objects;
  std::vector<std::string> facts = {framework.identity(), suite.opens_framework ? "open" : ""};
  std::vector<Diagnostic> errors;
  bool may_fork = false;
  bool at_first_try = true;
  for (const Unit& unit :
       units_of(suite, exercise, files, assignment, framework.macros(), compiler)) {
    UnitObject object = compile(unit, suite, exercise, sanitizers);
    for (Diagnostic& error : object.build.errors) {
      error.message = with_original_names(error.message);
    }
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
  Build linked = cached_build(
      compiler, toolchain_.cache(), "suite-" + sha256_of_all(facts), tools_.scratch(),
      [&](const fs::path& folder) { return link(folder, objects, suite, exercise, sanitizers); });
  linked.errors.insert(linked.errors.end(), errors.begin(), errors.end());
  linked.at_first_try = at_first_try;
  return {std::move(linked), sanitizers, may_fork};
}

UnitObject SuiteBuilder::compile(const Unit& unit, const Suite& suite, const Exercise& exercise,
                                 Sanitizers sanitizers) const {
  const FrameworkBuild& framework = framework_of(suite, exercise);
  const Compiler& compiler = toolchain_.compiler();
  const std::string& name = unit.files.front().name;
  const bool is_cpp = language_of_source(name) == Language();
  Workarounds workarounds = is_cpp ? suite.workarounds : Workarounds();
  std::erase_if(workarounds.broken_globals, [&](const Diagnostic& each) {
    return find_file(unit.files, each.file) == nullptr;
  });
  const bool is_teachers = unit.students.empty() && workarounds == Workarounds();
  UnitRequest request{.unit = unit,
                      .workarounds = workarounds,
                      .flags = compile_flags(settings_of(exercise), sanitizers),
                      .partial = tools_.assignment().partial_compile && is_cpp && !is_teachers};
  std::vector<std::string> facts = {
      unit.uses_framework ? framework.identity() : compiler.identity(), hash_of(unit.files),
      sha256_of_all(request.flags), request.partial ? "partial" : "whole",
      fmt::format("{} {}", workarounds.emits_vtables, workarounds.announces_globals)};
  for (const auto& [file, line, message, column] : workarounds.broken_globals) {
    facts.push_back(fmt::format("{}:{}:{}:{}", file, line, column, message));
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
        ((build.program || !unit.students.empty()) &&
         !unit.students.contains(build.errors.front().file))) {
      return build;
    }
    flags.push_back(newer_standard);
    request.too_many_errors =
        build.program ? students_errors(unit, build.errors) : request.too_many_errors;
    fs::create_directory(folder / ".newer");
    Build newer = compile_unit(folder / ".newer", request, compiler);
    return newer.program ? newer : build;
  };
  const auto build = [&] {
    return cached_build(compiler, toolchain_.cache(), key, tools_.scratch(), make);
  };
  UnitObject object{unit, key, is_teachers ? teachers_objects_.get(key, build) : build()};
  if (is_teachers && !object.build.program) {
    const Diagnostic& error = object.build.errors.front();
    throw InputError(shown_name(error.file), error.line, "this does not compile: " + error.message);
  }
  return object;
}

Build SuiteBuilder::link(const fs::path& folder, const std::vector<UnitObject>& objects,
                         const Suite& suite, const Exercise& exercise,
                         Sanitizers sanitizers) const {
  const FrameworkBuild& framework = framework_of(suite, exercise);
  // The first definition of a name is kept, so no student's code can replace the framework's.
  std::vector<fs::path> inputs = framework.objects();
  std::vector<std::string> flags = settings_of(exercise).flags;
  flags.insert(flags.end(), {"-pthread", "-Wl,--allow-multiple-definition,--build-id=none",
                             "-Wl,--wrap=sigaction,--wrap=mkstemp"});
  if (sanitizers == Sanitizers::on) {
    flags.emplace_back("-fsanitize=address");
    inputs.insert(inputs.end(), {resource("harness/leaks.o"), resource("harness/crash_trace.o")});
  }
  std::ranges::copy(objects_to_link(objects, closed_namespaces(suite), inputs.front(), folder,
                                    toolchain_.compiler()),
                    std::back_inserter(inputs));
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
        build.uncallable.push_back(
            use.undefined_symbol.ends_with(apart_suffix)
                ? apart_suffix
                : with_original_names(use.message.substr(name, use.message.rfind('\'') - name)));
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
