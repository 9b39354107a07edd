#include "grader/toolchain/build.hpp"

#include <nlohmann/json.hpp>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"

namespace grader {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, file, line, message, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TracePlan, own, called, forbidden, unobservable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Build, errors, call_errors, may_lack_return, uncallable, trace,
                                   bases)

namespace {

std::string checksum(const fs::path& folder) {
  std::vector<fs::path> files = {folder / "build.json"};
  if (fs::exists(folder / "program")) {
    files.push_back(folder / "program");
  }
  return sha256_of_files(files);
}

}  // namespace

void save_build(const Build& build, const fs::path& folder) {
  if (build.program) {
    write_executable(folder / "program", read_file(*build.program, std::size_t{256} << 20));
  }
  write_file(folder / "build.json",
             nlohmann::json(build).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  write_file(folder / "checksum", checksum(folder));
}

Build load_build(const fs::path& folder) {
  if (read_file(folder / "checksum") != checksum(folder)) {
    throw Fault(folder.string() + ": this entry of the cache is damaged");
  }
  auto build = nlohmann::json::parse(read_file(folder / "build.json")).get<Build>();
  if (fs::exists(folder / "program")) {
    build.program = folder / "program";
  }
  return build;
}

}  // namespace grader
