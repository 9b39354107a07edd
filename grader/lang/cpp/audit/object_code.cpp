#include "grader/lang/cpp/audit/object_code.hpp"

#include <algorithm>
#include <set>

#include "grader/assignment/whole_program.hpp"
#include "grader/lang/cpp/build/binding.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/syntax/cpp/layout.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

const std::string object_file = ".audit.o";

/// Whether the compiler writes a definition's code even where nothing calls it.
bool is_always_emitted(const Item& item, std::string_view source) {
  const auto head = item.text_in(source);
  return std::ranges::none_of(tokenize(head.substr(0, head.find('{'))), [](const Token& token) {
    return is_one_of(token.text,
                     {"template", "inline", "static", "auto", "constexpr", "consteval"});
  });
}

/// Whether the binding's calls must be compiled too, which takes much longer. A class or a template
/// emits no code unless it is used, so all its mutants would otherwise have the same object code.
bool needs_binding(const submitted::Source& source, const Exercise& exercise) {
  std::set<std::string> emitted;
  for (const SourceFile& file : source.files) {
    const Layout layout(file.text);
    for (std::size_t at = 0; at < layout.size(); ++at) {
      if (layout.text(at) == "namespace" && layout.text(at - 1) != "using") {
        return true;
      }
    }
    for (const Item& item : outline(file.text)) {
      if (exercise.declares(item.name)) {
        if (!is_always_emitted(item, file.text)) {
          return true;
        }
        emitted.insert(item.body && item.owner.empty() ? item.name : "");
      }
    }
  }
  return std::ranges::any_of(exercise.interface, [&](const Declaration& declared) {
    return !declared.owner.empty() || !emitted.contains(declared.name);
  });
}

/// What is compiled, and with which arguments.
struct Unit {
  std::vector<SourceFile> files;
  std::vector<std::string> arguments = {"-O2", "-g0", "-c", "-o", object_file};

  void add(const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
  }
};

Unit unit_of(const submitted::Source& source, const Exercise& exercise,
             const Assignment& assignment, const Dialect& dialect, const Compiler& compiler,
             bool with_binding) {
  Unit unit{source.files};
  unit.files.insert(unit.files.end(), assignment.given.begin(), assignment.given.end());
  std::string main = source.files.front().name;
  if (const auto& program = exercise.program) {
    unit.add(dialect.flags(compiler));
    unit.add({"-idirafter", "."});
    if (program->flags.contains(source.language)) {
      unit.add(program->flags.at(source.language));
    }
  } else if (with_binding) {
    const Draft draft(source.files);
    main = ".binding.cpp";
    unit.files.push_back({main, Binding(exercise, assignment.given, {}, draft).text(true)});
    unit.add({"-include", "harness/call.hpp"});
  }
  unit.add({"-x" + dialect.name, "./" + main});
  return unit;
}

}  // namespace

std::string object_code(const submitted::Source& source, const submitted::Source& original,
                        const Exercise& exercise, const Dialect& dialect, Tools& tools) {
  // The files that a teacher adds to a program may call its templates, but are not compiled here.
  if (exercise.program && !exercise.program->included.empty()) {
    return "";
  }
  const Compiler& compiler = tools.get<Toolchain>().compiler();
  const Unit unit = unit_of(source, exercise, tools.assignment(), dialect, compiler,
                            !exercise.program && needs_binding(original, exercise));
  const TempDir folder(tools.scratch());
  for (const auto& [name, text] : unit.files) {
    write_file(folder / name, text);
  }
  const auto run = exercise.program ? compiler.compile_whole(folder.path(), unit.arguments, {})
                                    : compiler.compile(folder.path(), unit.arguments);
  const bool failed = exhaustion_of(run) || !errors_in(run, folder.path()).empty();
  return failed ? "" : sha256_of_files({folder / object_file});
}

}  // namespace grader::audit
