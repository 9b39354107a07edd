#include <algorithm>
#include <set>

#include "grader/intake/submission.hpp"
#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/lang/cpp/build/binding.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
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
    const TokenList code(tokenize(file.text));
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (code.text(at) == "namespace" && code.text(at - 1) != "using") {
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

}  // namespace

std::string object_code(const submitted::Source& source, const submitted::Source& original,
                        const Exercise& exercise, const Dialect& dialect, Tools& tools) {
  const bool is_program = exercise.is_whole_program;
  // The teacher's own code may call the solution's templates, but is not compiled here.
  if (!exercise.included.empty() || (!is_program && !exercise.has_interface())) {
    return "";
  }
  const Compiler& compiler = tools.get<Toolchain>().compiler();
  const std::vector<SourceFile>& given = tools.assignment().given;
  const TempDir folder(tools.scratch());
  write_files(folder.path(), source.files);
  write_files(folder.path(), given);
  std::vector<std::string> arguments = {"-O2", "-g0", "-c", "-o", object_file};
  const auto add = [&](const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
  };
  std::string main = source.files.front().name;
  if (is_program) {
    add(dialect.flags(compiler));
    add({"-idirafter", "."});
    if (exercise.flags.contains(source.language)) {
      add(exercise.flags.at(source.language));
    }
  } else if (needs_binding(original, exercise)) {
    const Draft draft(source.files);
    main = ".binding.cpp";
    write_file(folder / main, Binding(exercise, given, {}, draft).text(true));
    add({"-include", "harness/call.hpp"});
  }
  add({"-x" + dialect.name, "./" + main});
  const auto run = is_program ? compiler.compile_whole(folder.path(), arguments, {})
                              : compiler.compile(folder.path(), arguments);
  const bool failed = exhaustion_of(run) || !errors_in(run, folder.path()).empty();
  return failed ? "" : sha256_of_files({folder / object_file});
}

}  // namespace grader::audit
