#include "grader/judge/program.hpp"

#include <algorithm>

namespace grader {

std::vector<SourceFile> python_sources(const Programs& programs) {
  std::vector<SourceFile> all;
  for (const auto& [name, program] : programs) {
    for (const SourceFile& file : program.sources) {
      if (std::ranges::count(all, file.name, &SourceFile::name) == 0) {
        all.push_back(file);
      }
    }
  }
  return all;
}

Failure mixed_languages(const Program& needed) {
  return {Verdict::pending, {"languages.mixed", {{"exercise", needed.exercise->name}}}};
}

std::size_t Venue::given_bytes() const {
  constexpr std::size_t block = 4096;
  std::size_t total = 0;
  for (const GivenFile& file : given) {
    total += fs::file_size(file.path) + block;
  }
  return total;
}

std::vector<std::filesystem::path> readable_by(Program::Origin origin) {
  auto paths = sandbox::runtime_paths();
  if (origin == Program::Origin::submitted_script) {
    paths.insert(paths.end(), {"/usr/bin", "/usr/lib"});
  } else if (origin == Program::Origin::submitted_binary) {
    paths.emplace_back("/proc/self");  // Sanitizers read their options and their memory map there.
  }
  return paths;
}

Message compile_error_message(const Diagnostic& error) {
  const std::string place = error.file + (error.line > 0 ? ":" + std::to_string(error.line) : "");
  return {"compile_error", {{"place", place}, {"error", error.message}}};
}

}  // namespace grader
