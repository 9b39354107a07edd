#include "grader/cli/python.hpp"

#include <algorithm>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {

std::vector<fs::path> find_pythons() {
  auto pythons = find_programs("python3");
  if (const fs::path system = "/usr/bin/python3";
      fs::exists(system) && std::ranges::count(pythons, system) == 0) {
    pythons.push_back(system);
  }
  return pythons;
}

sandbox::Finished run_importer(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"-I", "-B", resource("importer")});
  std::string complaint = "importing needs Python 3.11 or later, and python3 was not found";
  for (const auto& python : find_pythons()) {
    auto finished = sandbox::run_trusted(python, arguments);
    if (finished.ending.cause == sandbox::Ending::Cause::exited &&
        (finished.ending.code == 0 || finished.ending.code == 2)) {
      return finished;
    }
    complaint = trim(finished.err);
  }
  throw Fault(complaint);
}

}  // namespace grader::cli
