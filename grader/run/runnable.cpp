#include "grader/run/runnable.hpp"

#include <algorithm>

#include "grader/util/hash.hpp"

namespace grader {

void write_files(const fs::path& folder, const std::vector<SourceFile>& files) {
  for (const auto& [name, text] : files) {
    write_file(folder / name, text);
  }
}

std::string hash_of(const std::vector<SourceFile>& files) {
  std::vector<std::string> pieces;
  for (const auto& [name, text] : files) {
    pieces.insert(pieces.end(), {name, text});
  }
  return sha256_of_all(pieces);
}

void ProgramSources::lay_over(SourceFile file) {
  std::erase_if(files, [&](const SourceFile& old) { return old.name == file.name; });
  files.push_back(std::move(file));
}

void ProgramSources::add_unit(const std::string& name) {
  if (language_of_source(name) == language && std::ranges::count(units, name) == 0) {
    const bool is_entry = std::ranges::count(language->entry_points, name) > 0;
    units.insert(is_entry ? units.begin() : units.end(), name);
  }
}

Runnable not_compiled(Message why) {
  return {.failure = Failure{Verdict::compile_error, std::move(why)}};
}

sandbox::Command command_for(const fs::path& executable, CodeOrigin origin) {
  // The assignment's flags may ask for a sanitizer, whose check for leaks needs ptrace.
  return {.program = executable,
          .environment = {"ASAN_OPTIONS=detect_leaks=0"},
          .readable = readable_by(origin)};
}

}  // namespace grader
