#include "grader/lang/cpp/gcc_language.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/lang/cpp/build/advice.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/lang/cpp/crashes/diagnosis.hpp"
#include "grader/lang/cpp/crashes/memory_errors.hpp"
#include "grader/lang/cpp/crashes/program_leaks.hpp"
#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/lang/cpp/crashes/second_fill.hpp"
#include "grader/lang/cpp/includes.hpp"
#include "grader/lang/cpp/other_units.hpp"
#include "grader/lang/cpp/repair/edit_space.hpp"
#include "grader/lang/cpp/starter.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/syntax/cpp/spelling.hpp"

namespace grader {

bool GccLanguage::is_typical(std::string_view line) const {
  return line.starts_with("#include") || line.ends_with(';') || line.ends_with("; }");
}

std::vector<Token> GccLanguage::tokens(std::string_view code) const {
  return tokenize(code);
}

bool GccLanguage::reserves(std::string_view word) const {
  return is_keyword(word);
}

void GccLanguage::gather(intake::Gathering& gathering, const Exercise& exercise) const {
  for (std::size_t next = 0; next < gathering.origins.size(); ++next) {
    gather_includes(gathering, next, exercise);
    if (next + 1 == gathering.origins.size()) {
      gather_next_unit(gathering, exercise);
    }
  }
  note_uncompiled(gathering);
}

bool GccLanguage::defines_main(std::string_view code) const {
  return std::ranges::any_of(outline(code), is_main);
}

bool GccLanguage::frees_memory(const std::vector<SourceFile>& files) const {
  return std::ranges::any_of(files, crashes::frees_memory);
}

InstalledTool GccLanguage::tool(Tools& tools) const {
  const Compiler& compiler = tools.get<Toolchain>().compiler();
  return {compiler.driver(), compiler.version(), compiler.identity()};
}

std::string GccLanguage::require(const Exercise& /*exercise*/, Tools& tools) const {
  return tool(tools).version;
}

ProgramSources GccLanguage::program_sources(const submitted::Source& source,
                                            const Assignment& assignment) const {
  ProgramSources sources{source.language, source.files, intake::units_of(source)};
  for (const SourceFile& header : assignment.given) {
    sources.lay_over(header);
  }
  return sources;
}

ProgramSources GccLanguage::tool_sources(const submitted::Source& source) const {
  ProgramSources sources{source.language, source.files, intake::units_of(source)};
  for (const SourceFile& file : source.files) {
    sources.add_unit(file.name);
  }
  return sources;
}

Runnable GccLanguage::build_program(const ProgramSources& sources, Tools& tools) const {
  const Build built = tools.get<Toolchain>().programs().build(sources, dialect_);
  if (!built.program) {
    return not_compiled(advise(built.errors.front(), sources.files));
  }
  Runnable program{command_for(*built.program, CodeOrigin::submitted_binary), built.files};
  program.command.library_folders = built.library_folders;
  return program;
}

bool GccLanguage::uses_float(std::string_view code) const {
  return std::ranges::count(tokenize(code), "float", &Token::text) > 0;
}

Failure GccLanguage::explain_exit(const sandbox::Finished& run, std::string_view /*code*/) const {
  return exited(run.ending.code);
}

void GccLanguage::examine(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                          const ProgramReruns& reruns, Tools& tools) const {
  crashes::require_working_loader(outcomes, tools);

  const PartOutcomes nothing{outcomes.part};
  const auto run_refilled = [&](const Uninitialised& unset) {
    if (!unset.on_stack) {
      return reruns.part({.environment = {heap_fill}}).value_or(nothing);
    }
    const std::vector<std::string> flags = {fill_flag(Fill::zero), "-w"};
    // The edited files may not compile. In that case, rely on the compiler's zero fill alone.
    const auto refilled = reruns.part({unset.refilled, flags, {heap_fill}});
    return refilled ? *refilled : reruns.part({files, flags, {heap_fill}}).value_or(nothing);
  };
  fail_uninitialised(outcomes, files, run_refilled,
                     [&] { return reruns.part({}).value_or(nothing); });

  crashes::judge_no_leaks(outcomes, files, reruns, tools);
  crashes::explain_leaks(outcomes, files, reruns, tools);

  const auto run_sanitized = [&](const Outcome& crash) {
    return tools.get<Toolchain>().compiler().can_sanitize()
               ? reruns.check({files, sanitizer_flags(), crashes::report_environment()},
                              *crash.check)
               : std::nullopt;
  };
  crashes::explain_crashes(outcomes, files, tools, {.thorough = run_sanitized});
}

std::string GccLanguage::starter(const Exercise& exercise, const Assignment& assignment) const {
  return starters::cpp_starter(exercise, assignment);
}

void GccLanguage::stub_functions(std::vector<SourceFile>& files, const Part& part,
                                 const Exercise& exercise, const audit::Stubs& stubs,
                                 bool keep_constructors) const {
  for (SourceFile& file : files) {
    file.text = with_stub_bodies(file.text, part, exercise, stubs, keep_constructors);
  }
  files.front().text.insert(0, "#include <iostream>\n#include <string>\n#include <vector>\n");
}

std::string GccLanguage::stub_program(const audit::Stub& stub) const {
  return fmt::format("#include <stdio.h>\nint main(void) {{\n  {}\n  return 0;\n}}\n",
                     stub.kind == audit::Stub::Kind::echo
                         ? "for (int byte; (byte = getchar()) != EOF;) putchar(byte);"
                         : fmt::format("fputs({}, stdout);", cpp_string(stub.text)));
}

bool GccLanguage::has_fixed_answers(const Part& part, const std::vector<SourceFile>& files) const {
  return audit::Reach(part, files).is_pure;
}

std::vector<audit::Mutant> GccLanguage::mutants_of(const SourceFile& file) const {
  return audit::mutants_of(file, dialect_.truth);
}

std::map<std::string, int> GccLanguage::reach_of(const Part& part,
                                                 const std::vector<SourceFile>& files) const {
  return audit::Reach(part, files).distances;
}

std::string GccLanguage::object_code(const submitted::Source& source,
                                     const submitted::Source& original, const Exercise& exercise,
                                     Tools& tools) const {
  return audit::object_code(source, original, exercise, dialect_, tools);
}

std::unique_ptr<repair::EditSpace> GccLanguage::edit_space(const repair::FailingCode& code,
                                                           Tools& tools) const {
  return repair::gcc_edit_space(code, intake::units_of(code.source), dialect_, tools);
}

SampleSolution GccLanguage::unlinkable_program() const {
  return {true,
          "a broken " + traits().name + " program",
          "int never_defined(void);\nint main(void) { return never_defined(); }\n",
          {Verdict::compile_error}};
}

}  // namespace grader
