#include "grader/lang/cpp/build/build.hpp"

#include <nlohmann/json.hpp>

#include "grader/cache/cache.hpp"
#include "grader/lang/cpp/build/compiler.hpp"
#include "grader/util/files.hpp"
#include "grader/util/json_text.hpp"

namespace grader {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, file, line, message, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TracePlan, own, called, forbidden, unobservable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Build, errors, call_errors, at_first_try, uncallable, miscalled,
                                   trace, bases)

Build cached_build(const Compiler& compiler, const Cache& cache, const std::string& key,
                   const fs::path& scratch, const std::function<Build(const fs::path&)>& make) {
  const Cache::Entry files = cache.entry(key, [&](const fs::path& entry) {
    const TempDir folder(scratch);
    const Build made = make(fs::canonical(folder.path()));
    if (made.program) {
      write_executable(entry / "program", read_file(*made.program, std::size_t{256} << 20));
    }
    write_file(entry / "build.json", json_line(nlohmann::json(made)));
  });
  auto build = parse_json(read_file(*files / "build.json")).get<Build>();
  if (fs::exists(*files / "program")) {
    build.program = *files / "program";
    build.files = files;
    build.library_folders = compiler.library_folders();
  }
  return build;
}

}  // namespace grader
