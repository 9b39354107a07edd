#include "grader/checks/doctest/harness.hpp"

#include <fmt/format.h>

#include "grader/util/environment.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::python {

using namespace std::chrono_literals;

Harness::Harness(Tools& tools) : interpreter_(tools.get<Interpreter>()), folder_(tools.scratch()) {
  const RunEnvironment& run_environment = tools.run_environment();
  fs::copy(resource("harness/python"), folder_ / "_grader");
  // With -c, the working folder would be on sys.path, and a student's file could hide a module. So
  // use a script, which erases its own path because that differs from run to run.
  write_file(folder_ / "serve.py",
             "import sys\nfrom _grader.server import main\n"
             "del sys.path[0], __file__\nsys.argv[0] = '-c'\nmain()\n");
  const sandbox::Bytes plenty{std::size_t{1} << 30};
  const auto finished = run_environment.sandbox.run(
      interpreter_.command(
          {"-c", "import sys; sys.dont_write_bytecode = False; import _grader.server"},
          folder_.path()),
      {60s, 60s, plenty, plenty, plenty});
  if (!finished.ending.succeeded()) {
    throw Fault(fmt::format("{} does not run in the sandbox; name another with --python\n{}",
                            interpreter_.executable().string(), trim(finished.err)));
  }
  if (environment("GRADER_FRESH_PYTHON").empty()) {
    fork_server_ = std::make_unique<sandbox::ForkServer>(
        run_environment.scratch, [given = run_environment.given](const fs::path& scratch) {
          for (const GivenFile& file : given) {
            write_file(scratch / file.name, read_file(file.path, fs::file_size(file.path)));
          }
        });
  }
}

sandbox::Command Harness::command(const fs::path& scratch,
                                  const std::vector<std::string>& libraries) const {
  sandbox::Command command = interpreter_.command({folder_ / "serve.py"}, scratch);
  command.arguments.insert(command.arguments.end(), libraries.begin(), libraries.end());
  command.fork_server = fork_server_.get();
  command.readable.push_back(folder_.path());
  return command;
}

}  // namespace grader::python
