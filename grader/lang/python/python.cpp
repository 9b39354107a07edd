#include "grader/lang/python/python.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/cache/stamps.hpp"
#include "grader/lang/mutant.hpp"
#include "grader/lang/python/coding_line.hpp"
#include "grader/lang/python/interpreter.hpp"
#include "grader/lang/python/modules.hpp"
#include "grader/lang/python/program.hpp"
#include "grader/lang/python/repair/edit_space.hpp"
#include "grader/lang/python/starter.hpp"
#include "grader/lang/stub.hpp"
#include "grader/run/sample_solution.hpp"
#include "grader/steps/value.hpp"
#include "grader/syntax/python/tokens.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr const char* right_python_calls = R"(def twice(n): return 2 * n
def swapped(words): return list(reversed(words))
def half(x): return x / 2
def negated(n): return -n
)";

constexpr const char* broken_python_calls = R"(def twice(n): return 2 * n
def swapped(words): return words[::-1]
def half(x): return x / / 2
def negated(n): return never_defined(n)
)";

bool is_outside_influence(std::string_view name) {
  return name.find("rand") != std::string::npos || name.find("clock") != std::string::npos ||
         is_one_of(name, {"global", "shuffle", "time", "datetime", "input", "open"});
}

/// The Python equivalent of what `return {};` gives in C++.
std::string python_default(const Type& type) {
  using enum Type::Kind;
  static const std::map<Type::Kind, std::string> values = {
      {boolean, "False"}, {integer, "0"}, {real, "0.0"}, {text, "''"},
      {list, "[]"},       {set, "set()"}, {dict, "{}"},  {iterator, "[]"}};
  return values.contains(type.kind) ? values.at(type.kind) : "None";
}

/// A statement that redefines a function or method as a stub, overriding the earlier definition.
std::string python_redefinition(const Declaration& declared, const audit::Stub& stub) {
  using Kind = audit::Stub::Kind;
  std::string value = stub.text;
  if (stub.kind == Kind::nothing) {
    value = python_default(declared.result);
  } else if (stub.kind == Kind::prints) {
    value = fmt::format("print({}, end='')", steps::repr(stub.text));
  } else if (stub.kind == Kind::argument) {
    value = fmt::format("args[{}]", stub.position + (declared.owner.empty() ? 0 : 1));
  }
  return fmt::format("\n{} = lambda *args, **kwargs: {}\n", declared.full_name(),
                     declared.result.kind == Type::Kind::iterator ? "iter(" + value + ")" : value);
}

class Python : public LanguageSupport {
 public:
  Python()
      : LanguageSupport({.key = "python",
                         .name = "Python",
                         .tool = "Python",
                         .extensions = {".py", ".py3"},
                         .rescued_extensions = {".pyw", ".ipynb"},
                         .entry_points = {"__main__.py", "main.py"},
                         .comment = "#",
                         .scope_separator = ".",
                         .is_indented = true,
                         .answers_calls = true,
                         .runs_doctests = true,
                         .imports_modules = true}) {}

  bool is_typical(std::string_view line) const override {
    return line.starts_with("def ") || line.starts_with("import ") || line.starts_with("print(");
  }

  std::vector<Token> tokens(std::string_view code) const override { return tokenize_python(code); }
  bool reserves(std::string_view word) const override { return is_python_keyword(word); }

  void obey_declared_encoding(const std::string& bytes, intake::SourceText& text) const override {
    obey_coding_line(bytes, text);
  }

  void gather(intake::Gathering& gathering, const Exercise& /*exercise*/) const override {
    for (std::size_t next = 0; next < gathering.origins.size(); ++next) {
      gather_imports(gathering, next);
    }
  }

  void validate(const RunOptions& options) const override {
    if (!options.python.empty()) {
      python::find_interpreters(options.python);
    }
  }

  InstalledTool tool(Tools& tools) const override {
    const auto& interpreter = tools.get<python::Interpreter>();
    return {interpreter.executable(), std::string(split(interpreter.version(), ',').front()),
            stamp(interpreter.executable()) + stamp("/proc/self/exe") +
                stamp_folder(resource("harness"))};
  }

  void pin(const InstalledTool& tool, RunOptions& options) const override {
    options.python = tool.program;
  }

  std::string require(const Exercise& exercise, Tools& tools) const override {
    const auto& interpreter = tools.get<python::Interpreter>();
    interpreter.require(exercise.libraries);
    return interpreter.version();
  }

  std::vector<std::string> packages_used(const submitted::Source& source,
                                         Tools& tools) const override {
    std::vector<std::string> packages;
    for (const SourceFile& file : source.files) {
      for (const Import& each : imports_in(file.text)) {
        if (each.level == 0 && !each.module.empty()) {
          std::ranges::move(tools.get<python::Interpreter>().packages_named(each.module.front()),
                            std::back_inserter(packages));
        }
      }
    }
    return packages;
  }

  std::vector<SampleSolution> samples() const override {
    using enum Verdict;
    return {{false, "right Python", right_python_calls, {passed, passed, passed, passed}},
            {false,
             "broken Python",
             broken_python_calls,
             {passed, rule_broken, compile_error, runtime_error}},
            {true, "a right Python program", "print(sum(map(int, input().split())))", {passed}},
            {true, "a broken Python program", "print(", {compile_error}}};
  }

  ProgramSources program_sources(const submitted::Source& source,
                                 const Assignment& assignment) const override {
    ProgramSources sources = tool_sources(source);
    for (const auto& [name, path] : assignment.given_files) {
      if (name.extension() == ".py" && name != sources.units.front()) {
        sources.lay_over({name, decode_text(read_file(path))});
      }
    }
    return sources;
  }

  ProgramSources tool_sources(const submitted::Source& source) const override {
    return {source.language, source.files, {source.files.front().name}};
  }

  Runnable build_program(const ProgramSources& sources, Tools& tools) const override {
    return python::build_program(sources, tools);
  }

  bool uses_float(std::string_view code) const override {
    return code.find("float32") != std::string_view::npos;
  }

  Failure explain_exit(const sandbox::Finished& run, std::string_view code) const override {
    return python::explain_exit(run, code);
  }

  std::string starter(const Exercise& exercise, const Assignment& assignment) const override {
    return starters::python_starter(exercise, assignment);
  }

  void stub_functions(std::vector<SourceFile>& files, const Part& part, const Exercise& exercise,
                      const audit::Stubs& stubs, bool /*keep_constructors*/) const override {
    for (const Declaration* declared : functions_of(part, exercise)) {
      const auto chosen = stubs.find(declared->full_name());
      files.front().text +=
          python_redefinition(*declared, chosen == stubs.end() ? audit::Stub{} : chosen->second);
    }
  }

  std::string stub_program(const audit::Stub& stub) const override {
    return fmt::format("import sys\nsys.stdout.write({})\n", stub.kind == audit::Stub::Kind::echo
                                                                 ? "sys.stdin.read()"
                                                                 : steps::repr(stub.text));
  }

  /// Looks at the whole main file, not only at the part's code.
  bool has_fixed_answers(const Part& /*part*/,
                         const std::vector<SourceFile>& files) const override {
    return std::ranges::none_of(tokenize_python(files.front().text), [](const Token& token) {
      return token.kind == Token::Kind::word && is_outside_influence(token.text);
    });
  }

  std::vector<audit::Mutant> mutants_of(const SourceFile& /*file*/) const override { return {}; }

  std::unique_ptr<repair::EditSpace> edit_space(const repair::FailingCode& code,
                                                Tools& /*tools*/) const override {
    return repair::python_edit_space(code);
  }
};

}  // namespace

const LanguageSupport& python_language() {
  static const Python language;
  return language;
}

}  // namespace grader
