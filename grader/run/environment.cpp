#include "grader/run/environment.hpp"

#include "grader/util/files.hpp"

namespace grader {

std::size_t RunEnvironment::given_bytes() const {
  constexpr std::size_t block = 4096;
  std::size_t total = 0;
  for (const GivenFile& file : given) {
    total += fs::file_size(file.path) + block;
  }
  return total;
}

CodeOrigin origin_of(std::string_view bytes) {
  return bytes.starts_with("#!") ? CodeOrigin::submitted_script : CodeOrigin::submitted_binary;
}

std::vector<std::filesystem::path> readable_by(CodeOrigin origin) {
  auto paths = sandbox::runtime_paths();
  if (origin == CodeOrigin::submitted_script) {
    paths.insert(paths.end(), {"/usr/bin", "/usr/lib"});
  } else if (origin == CodeOrigin::submitted_binary || origin == CodeOrigin::sanitized) {
    paths.emplace_back("/proc/self");  // Sanitizers read their options and their memory map there.
  }
  return paths;
}

RunLimits with_overhead(RunLimits limits) {
  limits.cpu *= 4;
  limits.memory_mb = 2 * limits.memory_mb + 256;
  limits.output_kb += 256;
  return limits;
}

sandbox::Limits sandbox_limits(const RunLimits& limits, sandbox::Duration time,
                               std::size_t given_bytes) {
  return {.cpu = time,
          .wall = time,
          .memory = {limits.memory_mb << 20},
          .output = {limits.output_kb << 10},
          .disk = {(limits.disk_mb << 20) + given_bytes}};
}

}  // namespace grader
