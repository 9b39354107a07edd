#include "grader/judge/program.hpp"

namespace grader {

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
