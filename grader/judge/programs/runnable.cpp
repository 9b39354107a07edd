#include "grader/judge/programs/runnable.hpp"

#include <algorithm>
#include <array>

#include "grader/assignment/whole_program.hpp"
#include "grader/intake/other_units.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/python/interpreter.hpp"
#include "grader/toolchain/advice.hpp"
#include "grader/toolchain/toolchain.hpp"
#include "grader/util/cpp_tokens.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

using namespace std::chrono_literals;

constexpr sandbox::Limits syntax_limits{.cpu = 20s,
                                        .wall = 20s,
                                        .memory = {std::size_t{1536} << 20},
                                        .output = {std::size_t{8} << 20},
                                        .disk = {std::size_t{1} << 20}};

Runnable refused(Message why) {
  return {.failure = Failure{Verdict::compile_error, std::move(why)}};
}

Runnable refused(const Diagnostic& error) {
  return refused(Message{"compile_error.file", compile_error_message(error).blanks});
}

Message wrong_language(const WholeProgram& program) {
  constexpr std::array names = {"C++", "C", "Python"};
  std::vector<std::string> wanted;
  for (const Language language : program.languages) {
    wanted.emplace_back(names.at(static_cast<std::size_t>(language)));
  }
  return {"trial.language", {{"languages", join(wanted, ", ")}}};
}

/// Memory is limited by what a program uses, as contest judges do, and not by what it reserves:
/// a huge static array or a deep stack would otherwise look like a crash.
sandbox::Command as_whole_program(sandbox::Command command) {
  command.limit_address_space = false;
  command.large_stack = true;
  return command;
}

sandbox::Command command_for(const fs::path& executable, Program::Origin origin) {
  // The assignment's flags may ask for a sanitizer, whose check for leaks needs ptrace.
  return as_whole_program({.program = executable,
                           .environment = {"ASAN_OPTIONS=detect_leaks=0"},
                           .readable = readable_by(origin)});
}

bool is_python_entry(const std::string& name) {
  return name == "__main__.py" || name == "main.py";
}

std::optional<Diagnostic> syntax_error(const ProgramSources& sources, const fs::path& folder,
                                       const ProgramTools& tools) {
  const fs::path checker = resource("programs/syntax.py");
  std::vector<std::string> arguments = {"-S", checker, folder};
  for (const auto& file : sources.files) {
    if (language_of_source(file.name) == Language::python) {
      arguments.push_back(file.name);
    }
  }
  const TempDir scratch(tools.scratch);
  sandbox::Command command = tools.interpreter().command(arguments, scratch.path());
  command.readable.insert(command.readable.end(), {checker, folder});
  const auto finished = tools.sandbox.run(command, syntax_limits);
  if (const auto exhaustion = exhaustion_of(finished)) {
    return Diagnostic{.file = sources.units.front(), .message = *exhaustion};
  }
  if (!finished.ending.succeeded()) {
    throw Fault("Python does not run in the sandbox: " + printable(trim(finished.last_words)));
  }
  const auto lines = lines_of(finished.out);
  if (lines.size() < 3) {
    return std::nullopt;
  }
  return Diagnostic{std::string(lines[0]), std::stoi(std::string(lines[1])),
                    abbreviate(printable_line(lines[2]), 400)};
}

/// In Python, the first unit is the entry point.
Runnable build(const ProgramSources& sources, const ProgramTools& tools) {
  const auto lock = tools.gate.together();
  if (sources.language != Language::python) {
    const Build built = tools.toolchain().programs().build(sources);
    if (!built.program) {
      return refused(advise(built.errors.front(), sources.files));
    }
    sandbox::Command command = command_for(*built.program, Program::Origin::submitted_binary);
    command.library_folders = built.library_folders;
    return {std::move(command), sources.language, false, built.files};
  }
  auto folder = std::make_shared<const TempDir>(tools.scratch);
  for (const auto& [name, text] : sources.files) {
    write_file(*folder / name, text);
  }
  if (const auto error = syntax_error(sources, folder->path(), tools)) {
    return refused(*error);
  }
  auto command = tools.interpreter().command({*folder / sources.units.front()}, {});
  command.readable.push_back(folder->path());
  return {as_whole_program(std::move(command)), Language::python, false, std::move(folder)};
}

void lay_over(ProgramSources& sources, SourceFile file) {
  std::erase_if(sources.files, [&](const SourceFile& old) { return old.name == file.name; });
  sources.files.push_back(std::move(file));
}

/// In C and C++ every source is compiled. In Python one of them may be the entry point.
void add_unit(ProgramSources& sources, const std::string& name) {
  auto& units = sources.units;
  if (language_of_source(name) == sources.language && std::ranges::count(units, name) == 0) {
    units.insert(is_python_entry(name) ? units.begin() : units.end(), name);
  }
}

ProgramSources sources_of(const submitted::Source& source) {
  return {source.language, source.files, intake::units_of(source)};
}

}  // namespace

Runnable build_solution(const submitted::Source& source, const Exercise& exercise,
                        const Assignment& assignment, const ProgramTools& tools) {
  const WholeProgram& program = *exercise.program;
  if (!program.languages.empty() && std::ranges::count(program.languages, source.language) == 0) {
    return refused(wrong_language(program));
  }
  ProgramSources sources = sources_of(source);
  if (source.language == Language::python) {
    tools.interpreter().require(exercise.libraries);
    for (const auto& [name, path] : assignment.given_files) {
      if (name.extension() == ".py" && name != sources.units.front()) {
        lay_over(sources, {name, decode_text(read_file(path))});
      }
    }
  } else {
    for (const auto& header : assignment.given) {
      lay_over(sources, header);
    }
  }
  if (const auto found = program.included.find(source.language); found != program.included.end()) {
    for (const auto& [name, path] : found->second) {
      lay_over(sources, {name, read_file(path)});
      add_unit(sources, name);
    }
  }
  if (const auto found = program.flags.find(source.language); found != program.flags.end()) {
    sources.flags = found->second;
  }
  Runnable built = build(sources, tools);
  for (const SourceFile& file : source.files) {
    built.source += file.text + "\n";
  }
  built.uses_float = source.language == Language::python
                         ? built.source.find("float32") != std::string::npos
                         : std::ranges::count(tokenize(built.source), "float", &Token::text) > 0;
  return built;
}

Runnable take_executable(const submitted::Executable& executable, const Exercise& exercise,
                         const ProgramTools& tools) {
  if (!exercise.program->languages.empty()) {
    return refused(wrong_language(*exercise.program));
  }
  auto folder = std::make_shared<const TempDir>(tools.scratch);
  write_executable(*folder / exercise.name, executable.bytes);
  return {.command = command_for(*folder / exercise.name, executable.bytes.starts_with("#!")
                                                              ? Program::Origin::submitted_script
                                                              : Program::Origin::submitted_binary),
          .is_prebuilt = true,
          .files = std::move(folder)};
}

submitted::Source read_program(const std::vector<GivenFile>& files) {
  std::vector<GivenFile> code = files;
  std::erase_if(code, [](const GivenFile& file) { return !language_of_source(file.name); });
  const auto entry =
      std::ranges::find_if(code, [](const GivenFile& file) { return is_python_entry(file.name); });
  const GivenFile& first = entry == code.end() ? code.at(0) : *entry;
  submitted::Source source{.language = *language_of_source(first.name)};
  for (const GivenFile& other : code) {
    if (language_of_source(other.name) != source.language) {
      throw InputError(other.path, "one program cannot be written in two languages");
    }
  }
  if (source.language == Language::python && code.size() > 1 && entry == code.end()) {
    throw InputError(first.path.parent_path(), "a program of several files needs a __main__.py");
  }
  for (const auto& [name, path] : files) {
    source.files.insert(name == first.name ? source.files.begin() : source.files.end(),
                        {name, read_file(path)});
  }
  return source;
}

Runnable build_tool(const submitted::Source& source, const ProgramTools& tools) {
  ProgramSources sources = sources_of(source);
  if (source.language == Language::cpp) {
    sources.flags = {"-std=gnu++20"};
  }
  if (source.language != Language::python) {
    for (const auto& file : source.files) {
      add_unit(sources, file.name);
    }
  }
  return build(sources, tools);
}

}  // namespace grader::programs
