#include "grader/checks/suite/test_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/lang/cpp/crashes/second_fill.hpp"
#include "grader/run/connection.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::suites {
namespace {

class TestConnection : public Connection {
 public:
  using Connection::Connection;

  bool overflowed_stack = false;

 private:
  Failure explain_exit(int code) override {
    return crash("suite.exit", {{"code", std::to_string(code)}});
  }

  Failure explain_signal(int signal) override {
    return overflowed_stack ? crash("crash.stack") : signalled(signal, true);
  }
};

/// The working folder lies deep enough in the scratch folder for every `../` of the data's names.
fs::path working_folder(const Suite& suite) {
  std::ptrdiff_t depth = 0;
  for (const GivenFile& file : suite.data) {
    depth = std::max(depth, std::ranges::count(file.name, ".."));
  }
  fs::path folder = ".";
  while (depth-- > 0) {
    folder /= "work";
  }
  return folder;
}

RunEnvironment environment_for(const Suite& suite, const RunLimits& limits, const Tools& tools) {
  std::map<fs::path, fs::path> files;
  for (const auto* more : {&tools.assignment().given_files, &suite.data}) {
    for (const auto& [name, path] : *more) {
      if (!language_of_source(name)) {
        files[(working_folder(suite) / name).lexically_normal()] = path;
      }
    }
  }
  RunEnvironment environment{tools.sandbox(), tools.scratch(), limits};
  for (const auto& [name, path] : files) {
    environment.given.push_back({name, path});
  }
  return environment;
}

sandbox::Command command_in(const fs::path& scratch, const fs::path& folder,
                            const SuiteProgram& executable, const std::vector<std::string>& names) {
  fs::create_directories(folder);
  const bool is_sanitized = executable.sanitizers == Sanitizers::on;
  sandbox::Command command{
      .program = executable.program.value(),
      .environment = {"GRADER_FOLDER=" + folder.string(), "GRADER_TESTS=" + join(names, "\n"),
                      "TEST_TMPDIR=" + scratch.string() + "/"},
      .scratch = scratch,
      // GoogleTest counts the threads in /proc/self before a death test.
      .readable = readable_by(is_sanitized || executable.may_fork ? CodeOrigin::sanitized
                                                                  : CodeOrigin::built),
      .library_folders = executable.library_folders,
      .may_fork = executable.may_fork,
      .limit_address_space = false};
  // New memory holds the same bytes with sanitizers and without, so luck cannot tell the two apart.
  command.environment.push_back(is_sanitized
                                    ? crashes::report_environment().front() +
                                          ":handle_segv=1:handle_sigill=1:malloc_fill_byte=127:"
                                          "allocator_may_return_null=1"
                                    : heap_fill);
  return command;
}

std::vector<std::string> fields_of(const std::string& line) {
  constexpr std::size_t most_fields = 6;
  std::vector<std::string> fields;
  for (const auto field : split(line, '\x1f')) {
    std::ranges::replace(fields.emplace_back(field), '\x1e', '\n');
  }
  fields.resize(most_fields);
  return fields;
}

int line_number(const std::string& field) {
  return static_cast<int>(std::strtol(field.c_str(), nullptr, 10));
}

/// Reads reports up to the one that ends the run. Throws Failure if the process ends first.
void listen(TestConnection& connection, const std::string& token, const SuiteProgram& executable,
            TestRun& run) {
  using enum TestRun::TestStatus;
  while (true) {
    const auto fields = fields_of(connection.receive_line());
    const std::string& kind = fields[0];
    if (kind == "end" && (fields[2] != "passed" || fields[1] == token)) {
      const std::string& result = fields[2];
      run.status = result == "passed"    ? passed
                   : result == "failed"  ? failed
                   : result == "skipped" ? skipped
                                         : absent;
      run.leaks = !fields[3].empty();
      return;
    }
    if (kind == "test") {
      run.listed.push_back(
          {fields[1], fields[2], fields[3], line_number(fields[4]), !fields[5].empty()});
    } else if (kind == "main") {
      run.reached_main = true;
    } else if (kind == "global") {
      run.last_global = {fields[1], line_number(fields[2]),
                         broken_global + printable_line(fields[4]) + "'", line_number(fields[3])};
    } else if (kind == "assertion") {
      run.assertions.push_back({fields[1], line_number(fields[2]), fields[3]});
    } else if (kind == "exception") {
      run.exception = run.exception.value_or(fields[1]);
    } else if (kind == "stack_overflow") {
      connection.overflowed_stack = true;
    } else if (kind == "set_aside") {
      run.set_aside = {fields[1], line_number(fields[2]), fields[3]};
      return;
    } else if (kind == "fault") {
      if (const auto* name =
              executable.undefined_at(std::strtoull(fields[1].c_str(), nullptr, 10))) {
        run.undefined = *name;
        return;
      }
    } else {
      throw Connection::confusion("it wrote to the grader's channel");
    }
  }
}

}  // namespace

TestRun run_tests(const SuiteProgram& executable, const Suite& suite,
                  const std::vector<std::string>& names, const RunLimits& limits,
                  sandbox::Duration allowance, const Tools& tools,
                  const std::vector<std::string>& variables) {
  const RunEnvironment environment = environment_for(suite, limits, tools);
  const RunLimits room = executable.sanitizers == Sanitizers::on ? with_overhead(limits) : limits;
  const sandbox::Limits bounds = sandbox_limits(room, allowance, environment.given_bytes());
  const fs::file_time_type long_ago = std::chrono::file_clock::from_sys(std::chrono::sys_seconds());
  fs::path folder;
  TestConnection connection(environment, bounds, [&](const fs::path& scratch) {
    folder = (scratch / working_folder(suite)).lexically_normal();
    for (const GivenFile& file : suite.data) {
      fs::last_write_time((folder / file.name).lexically_normal(), long_ago);
    }
    sandbox::Command command = command_in(scratch, folder, executable, names);
    std::ranges::copy(variables, std::back_inserter(command.environment));
    return command;
  });

  // Only the runner reads the token, so a student's code cannot say that the test has passed.
  std::random_device random;
  const std::string token = fmt::format("{:08x}{:08x}", random(), random());
  connection.process().send(token);
  TestRun run;
  try {
    listen(connection, token, executable, run);
  } catch (const Failure& failure) {
    run.ending = failure;
  }
  run.usage = connection.process().turn_usage();
  run.standard_output = connection.process().take_out();
  run.standard_error = connection.standard_error();
  for (const GivenFile& file : suite.data) {
    if (std::error_code gone; fs::last_write_time(folder / file.name, gone) != long_ago) {
      run.overwritten.push_back(file.name);
    }
  }
  return run;
}

}  // namespace grader::suites
