#include "grader/audit/stub_solution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/toolchain/cpp_spelling.hpp"
#include "grader/util/hash.hpp"

namespace grader::audit {
namespace {

using Kind = Shortcut::Kind;

/// What `return {};` gives in C++.
std::string python_default(const Type& type) {
  using enum Type::Kind;
  static const std::map<Type::Kind, std::string> values = {
      {boolean, "False"}, {integer, "0"}, {real, "0.0"}, {text, "''"},
      {list, "[]"},       {set, "set()"}, {dict, "{}"},  {iterator, "[]"}};
  return values.contains(type.kind) ? values.at(type.kind) : "None";
}

/// A later definition takes the place of an earlier one.
std::string python_redefinition(const Declaration& declared, const Shortcut& shortcut) {
  std::string value = shortcut.text;
  if (shortcut.kind == Kind::nothing) {
    value = python_default(declared.result);
  } else if (shortcut.kind == Kind::prints) {
    value = fmt::format("print({}, end='')", steps::repr(shortcut.text));
  } else if (shortcut.kind == Kind::argument) {
    value = fmt::format("args[{}]", shortcut.position + (declared.owner.empty() ? 0 : 1));
  }
  return fmt::format("\n{} = lambda *args, **kwargs: {}\n", declared.full_name(),
                     declared.result.kind == Type::Kind::iterator ? "iter(" + value + ")" : value);
}

std::string program_text(Language language, const Shortcut& shortcut) {
  const bool echoes = shortcut.kind == Kind::echo;
  if (language == Language::python) {
    return fmt::format("import sys\nsys.stdout.write({})\n",
                       echoes ? "sys.stdin.read()" : steps::repr(shortcut.text));
  }
  return fmt::format("#include <stdio.h>\nint main(void) {{\n  {}\n  return 0;\n}}\n",
                     echoes ? "for (int byte; (byte = getchar()) != EOF;) putchar(byte);"
                            : fmt::format("fputs({}, stdout);", cpp_string(shortcut.text)));
}

}  // namespace

std::vector<const Declaration*> functions_of(const Part& part, const Exercise& exercise) {
  std::vector<const Declaration*> found;
  for (const Declaration& declared : exercise.interface) {
    const bool has_body =
        declared.kind == Declaration::Kind::function || declared.kind == Declaration::Kind::method;
    if (has_body && !declared.given && part.owns(declared.subject()) &&
        exercise.signatures(declared.full_name()).front() == &declared) {
      found.push_back(&declared);
    }
  }
  return found;
}

submitted::Source stub_solution(submitted::Source reference, const Part& part,
                                const Exercise& exercise, const Shortcuts& shortcuts,
                                bool keep_constructors) {
  std::string& main = reference.files.front().text;
  if (reference.language == Language::python) {
    for (const Declaration* declared : functions_of(part, exercise)) {
      const auto chosen = shortcuts.find(declared->full_name());
      main +=
          python_redefinition(*declared, chosen == shortcuts.end() ? Shortcut{} : chosen->second);
    }
  } else {
    for (SourceFile& file : reference.files) {
      file.text = with_stub_bodies(file.text, part, exercise, shortcuts, keep_constructors);
    }
    main.insert(0, "#include <iostream>\n#include <string>\n#include <vector>\n");
  }
  reference.sha256 = sha256(main);
  return reference;
}

submitted::Source stub_program(const Exercise& exercise, Language language,
                               const Shortcut& shortcut) {
  const std::string text = program_text(language, shortcut);
  return {language, {{exercise.file_name(language), text}}, sha256(text)};
}

}  // namespace grader::audit
