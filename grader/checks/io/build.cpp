#include "grader/checks/io/build.hpp"

#include <algorithm>

#include "grader/checks/io/format.hpp"
#include "grader/lang/support.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::programs {
namespace {

Runnable wrong_language(const Exercise& exercise) {
  std::vector<std::string> wanted;
  wanted.reserve(exercise.allowed_languages.size());
  for (const Language language : exercise.allowed_languages) {
    wanted.push_back(language->name);
  }
  return not_compiled({"trial.language", {{"languages", join(wanted, ", ")}}});
}

/// Limits the memory that a program uses, as contest judges do, and not what it reserves. A huge
/// static array or a deep stack would otherwise look like a crash.
Runnable as_whole_program(Runnable program) {
  program.command.limit_address_space = false;
  program.command.large_stack = true;
  return program;
}

Runnable build(const ProgramSources& sources, Tools& tools) {
  const auto lock = tools.gate().together();
  return as_whole_program(sources.language.support().build_program(sources, tools));
}

bool is_entry_point(const GivenFile& file) {
  return std::ranges::count(language_of_source(file.name).value()->entry_points,
                            file.name.string()) > 0;
}

}  // namespace

Program build_solution(const submitted::Source& source, const Exercise& exercise, Tools& tools,
                       const std::vector<std::string>& more_flags) {
  const Language language = source.language;
  if (!exercise.allowed_languages.empty() &&
      std::ranges::count(exercise.allowed_languages, language) == 0) {
    return {wrong_language(exercise)};
  }
  language.support().require(exercise, tools);
  ProgramSources sources = language.support().program_sources(source, tools.assignment());
  if (const auto found = exercise.included.find(language); found != exercise.included.end()) {
    for (const auto& [name, path] : found->second) {
      sources.lay_over({name, read_file(path)});
      sources.add_unit(name);
    }
  }
  if (const auto found = exercise.flags.find(language); found != exercise.flags.end()) {
    sources.flags = found->second;
  }
  sources.flags.insert(sources.flags.end(), more_flags.begin(), more_flags.end());

  Program program{build(sources, tools), &exercise, program_of(exercise)->limits, language};
  for (const SourceFile& file : source.files) {
    program.code += file.text + "\n";
  }
  program.uses_float = language.support().uses_float(program.code);
  return program;
}

Program take_executable(const std::string& bytes, const Exercise& exercise, Tools& tools) {
  if (!exercise.allowed_languages.empty()) {
    return {wrong_language(exercise)};
  }
  const auto folder = std::make_shared<const TempDir>(tools.scratch());
  write_executable(*folder / exercise.name, bytes);
  const Runnable runnable{command_for(*folder / exercise.name, origin_of(bytes)), folder};
  return {as_whole_program(runnable), &exercise, program_of(exercise)->limits, {}, true};
}

submitted::Source read_program(const std::vector<GivenFile>& files) {
  std::vector<GivenFile> code = files;
  std::erase_if(code, [](const GivenFile& file) { return !language_of_source(file.name); });
  const auto entry = std::ranges::find_if(code, is_entry_point);
  const GivenFile& first = entry == code.end() ? code.at(0) : *entry;
  submitted::Source source{.language = *language_of_source(first.name)};
  for (const GivenFile& other : code) {
    if (language_of_source(other.name) != source.language) {
      throw InputError(other.path, "one program cannot be written in two languages");
    }
  }
  if (const auto& names = source.language->entry_points;
      !names.empty() && code.size() > 1 && entry == code.end()) {
    throw InputError(first.path.parent_path(),
                     "a program of several files needs a " + names.front());
  }
  for (const auto& [name, path] : files) {
    source.files.insert(name == first.name ? source.files.begin() : source.files.end(),
                        {name, read_file(path)});
  }
  return source;
}

Runnable build_tool(const submitted::Source& source, Tools& tools) {
  return build(source.language.support().tool_sources(source), tools);
}

}  // namespace grader::programs
