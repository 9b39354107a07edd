#include "grader/cli/python.hpp"

#include "grader/lang/python/interpreter.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {

sandbox::Finished run_importer(std::vector<std::string> arguments, const fs::path& chosen) {
  arguments.insert(arguments.begin(), {"-I", "-B", resource("importer")});
  std::string complaint = "importing needs Python 3.11 or later, and python3 was not found";
  for (const auto& interpreter : python::find_interpreters(chosen)) {
    auto finished = sandbox::run_trusted(interpreter, arguments);
    if (finished.ending.cause == sandbox::Ending::Cause::exited &&
        (finished.ending.code == 0 || finished.ending.code == 2)) {
      return finished;
    }
    complaint = trim(finished.err);
  }
  throw Fault(complaint);
}

}  // namespace grader::cli
