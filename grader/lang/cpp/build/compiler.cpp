#include "grader/lang/cpp/build/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/lang/cpp/build/symbols.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

sandbox::Limits tool_limits(sandbox::Duration cpu) {
  return {.cpu = cpu,
          .wall = 10s,
          .memory = {std::size_t{1536} << 20},
          .output = {std::size_t{8} << 20},
          .disk = {std::size_t{512} << 20}};
}

const std::vector<std::string> shared_flags = {
    "-pipe", "-fno-pie",
    // An uninitialised variable then holds the same wrong value in every run.
    fill_flag(Fill::pattern),
    // A function that ends without its `return` stops there, whatever the registers hold.
    "-fsanitize=return", "-fsanitize-undefined-trap-on-error",
    // These put diagnostics in the format that parse_errors() reads.
    "-fdiagnostics-plain-output", "-fdiagnostics-column-unit=byte", "-ftrack-macro-expansion=0",
    "-fmax-errors=30"};

const std::vector<std::string> harness_flags = {"-std=c++20", "-O0", "-D_GLIBCXX_ASSERTIONS",
                                                "-ftemplate-backtrace-limit=0"};

/// These flags make the linker finish a program despite undefined names, and record each use.
const std::vector<std::string> listing_undefined = {"--unresolved-symbols=ignore-all",
                                                    "--noinhibit-exec", "--emit-relocs"};

/// Parses a line of addr2line's output. Returns nothing if addr2line does not know the place.
std::optional<Location> read_location(std::string_view line) {
  const std::size_t colon = line.rfind(':');
  const int number = std::atoi(std::string(line.substr(colon + 1)).c_str());
  if (number <= 0) {
    return std::nullopt;
  }
  return Location{fs::path(line.substr(0, colon)).lexically_normal(), {number, 0}};
}

std::vector<CompilerError> with_relative_paths(std::vector<CompilerError> errors,
                                               const fs::path& scratch) {
  for (auto& error : errors) {
    for (Location& place : error.chain) {
      if (place.file.starts_with(scratch.string())) {
        place.file = fs::path(place.file).lexically_relative(scratch).lexically_normal();
      }
    }
  }
  return errors;
}

void require_ended_by_itself(const sandbox::Finished& run) {
  if (run.ending.reason != sandbox::Ending::Reason::exited &&
      run.ending.reason != sandbox::Ending::Reason::output) {
    throw Fault("the compiler was killed, or could not be started");
  }
}

}  // namespace

Compiler::Compiler(const sandbox::Sandbox& sandbox)
    : sandbox_(sandbox), gcc_(Installation::find()) {
  gcc_.readable.push_back(resource("harness"));
  // The hash of the grader's executable covers its flags and all its other choices about a build.
  std::vector<std::string> facts = gcc_.stamps;
  facts.push_back(sha256_of_files({"/proc/self/exe"}));
  for (const char* folder : {"harness", "harness/suite", "toolchain"}) {
    for (const auto& file : list_folder(resource(folder))) {
      facts.push_back(fs::is_regular_file(file) ? file.string() + read_file(file) : "");
    }
  }
  // Without Landlock a file can include any other, so never reuse such a build with Landlock on.
  facts.emplace_back(sandbox.options().landlock ? "confined" : "unconfined");
  identity_ = sha256_of_all(facts);
}

int Compiler::major_version() const {
  return std::atoi(gcc_.ask({"-dumpversion"}).c_str());
}

sandbox::Finished Compiler::run(const fs::path& program, const fs::path& scratch,
                                std::vector<std::string> arguments,
                                const std::vector<fs::path>& also_readable,
                                sandbox::Duration cpu) const {
  sandbox::Command command{
      .program = program,
      .arguments = std::move(arguments),
      .environment = {"PATH=" + gcc_.driver.parent_path().string() + ":/usr/bin",
                      "SOURCE_DATE_EPOCH=0"},
      .scratch = scratch,
      .readable = gcc_.readable,
      .library_folders = gcc_.tool_libraries,
      .may_fork = true};
  command.readable.insert(command.readable.end(), also_readable.begin(), also_readable.end());
  auto finished = sandbox_.run(command, tool_limits(cpu));
  if (finished.ending.reason == sandbox::Ending::Reason::wall) {  // Perhaps a busy machine. Retry.
    finished = sandbox_.run(command, tool_limits(cpu));
  }
  if (!finished.ending.succeeded() && fs::space(scratch).available < (std::size_t{16} << 20)) {
    throw Fault(scratch.parent_path().string() + ": the disk is full");
  }
  return finished;
}

sandbox::Finished Compiler::compile(const fs::path& scratch,
                                    const std::vector<std::string>& arguments,
                                    const std::vector<fs::path>& also_readable) const {
  std::vector<std::string> all = harness_flags;
  all.insert(all.end(), {"-idirafter", resource("harness").parent_path()});
  all.insert(all.end(), arguments.begin(), arguments.end());
  return compile_whole(scratch, all, also_readable);
}

sandbox::Finished Compiler::compile_whole(const fs::path& scratch,
                                          const std::vector<std::string>& arguments,
                                          const std::vector<fs::path>& also_readable,
                                          sandbox::Duration cpu) const {
  std::vector<std::string> all = shared_flags;
  all.insert(all.end(), arguments.begin(), arguments.end());
  return run(gcc_.driver, scratch, std::move(all), also_readable, cpu);
}

/// Undefined names are read from the linked program, since linkers word their errors differently.
Linked Compiler::link_whole(const fs::path& scratch, const std::vector<std::string>& objects,
                            const std::string& program, const std::vector<std::string>& flags,
                            const std::vector<fs::path>& also_readable) const {
  std::vector<std::string> arguments =
      links_.get(flags, [&] { return gcc_.link_arguments(flags); });
  const auto place = std::ranges::find(arguments, Installation::objects_placeholder);
  if (place == arguments.end()) {
    throw Fault(gcc_.driver.string() + " did not say how it links");
  }
  arguments.insert(arguments.erase(place), objects.begin(), objects.end());
  arguments.insert(arguments.end(), {"-o", program});
  Linked linked{run(gcc_.linker, scratch, arguments, also_readable)};
  if (linked.ending.succeeded() || exhaustion_of(linked)) {
    return linked;
  }
  arguments.insert(arguments.end(), listing_undefined.begin(), listing_undefined.end());
  if (!run(gcc_.linker, scratch, arguments, also_readable).ending.succeeded()) {
    return linked;
  }
  std::vector<std::uint64_t> addresses;
  for (const auto& [name, mangled, address] : read_unresolved_uses(scratch / program)) {
    linked.undefined.push_back({.message = as_message("undefined reference to '" + name + "'"),
                                .undefined_symbol = mangled});
    addresses.push_back(address);
  }
  auto lines = find_lines(scratch, scratch / program, addresses);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    linked.undefined[i].chain = std::move(lines[i]);
  }
  fs::remove(scratch / program);
  return linked;
}

Linked Compiler::link(const fs::path& scratch, const std::string& object,
                      const std::string& program, const std::vector<fs::path>& more_objects) const {
  std::vector<std::string> objects = {object};
  objects.insert(objects.end(), more_objects.begin(), more_objects.end());
  objects.push_back(resource("harness/harness.o"));
  return link_whole(scratch, objects, program, {"-Wl,--wrap=main", "-Wl,--build-id=none"},
                    more_objects);
}

fs::path Compiler::find_library(const std::string& file) const {
  return libraries_.get(file, [&] {
    const fs::path found = gcc_.ask({"-print-file-name=" + file});
    return found.is_absolute() ? fs::canonical(found) : fs::path();
  });
}

bool Compiler::can_sanitize() const {
  return !find_library("libasan.so").empty() && !find_library("libubsan.so").empty();
}

Linked Compiler::link_sanitized(const fs::path& scratch, const std::string& object,
                                const std::string& program) const {
  std::vector<std::string> flags = sanitizer_flags();
  flags.insert(flags.end(), {"-Wl,--wrap=main", resource("harness/harness.o"),
                             resource("harness/crash_trace.o"), resource("harness/leaks.o")});
  return link_whole(scratch, {object}, program, flags);
}

std::vector<std::vector<Location>> Compiler::find_lines(
    const fs::path& scratch, const fs::path& program,
    const std::vector<std::uint64_t>& addresses) const {
  const fs::path addr2line = gcc_.tool("addr2line");
  if (addresses.empty() || addr2line.empty()) {
    return {};
  }
  std::vector<std::string> arguments = {"--addresses", "--inlines", "--exe", program};
  for (const std::uint64_t address : addresses) {
    arguments.push_back(fmt::format("{:#x}", address));
  }
  const std::string listing = run(addr2line, scratch, std::move(arguments), {program}).out;
  std::vector<std::vector<Location>> found;
  for (const auto line : lines_of(listing)) {
    if (line.starts_with("0x") && line.find(':') == std::string_view::npos) {
      found.emplace_back();
    } else if (const auto place = read_location(line); place && !found.empty()) {
      found.back().push_back(*place);
    }
  }
  found.resize(addresses.size());
  return found;
}

sandbox::Finished Compiler::hide_plain_symbols(const fs::path& scratch,
                                               const std::string& object) const {
  return run(gcc_.objcopy, scratch, {"--wildcard", "-G", "_Z*", object});
}

sandbox::Finished Compiler::rename_symbols(const fs::path& scratch, const std::string& object,
                                           const std::set<std::string>& symbols,
                                           const std::string& suffix) const {
  std::string pairs;
  for (const std::string& symbol : symbols) {
    pairs += fmt::format("{0} {0}{1}\n", symbol, suffix);
  }
  write_file(scratch / ".symbols", pairs);
  return run(gcc_.objcopy, scratch, {"--redefine-syms=.symbols", object});
}

void Compiler::require_working(const fs::path& scratch) const {
  const TempDir trial(scratch);
  write_file(trial / "trial.cpp", "#include <harness/call.hpp>\n#include <utility>\n");
  sandbox::Finished finished = compile(trial.path(), {"-c", "trial.cpp"});
  if (finished.ending.succeeded()) {
    finished = link(trial.path(), "trial.o", "trial");
  }
  if (!finished.ending.succeeded()) {
    throw Fault(fmt::format("{} cannot build even an empty program: {}", gcc_.driver.string(),
                            abbreviate(printable(trim(finished.err)), 1000)));
  }
  fs::permissions(trial / "trial", fs::perms::owner_all);
  fs::create_directory(trial / "work");
  sandbox::Process started = sandbox_.start({.program = trial / "trial",
                                             .scratch = trial / "work",
                                             .readable = sandbox::runtime_paths(),
                                             .library_folders = library_folders()},
                                            tool_limits(usual_cpu));
  if (!started.receive()) {
    throw Fault(fmt::format("the programs that {} builds do not start: {}", gcc_.driver.string(),
                            abbreviate(printable(trim(started.take_err())), 1000)));
  }
}

std::vector<CompilerError> errors_in(const sandbox::Finished& run, const fs::path& scratch) {
  if (run.ending.succeeded()) {
    return {};
  }
  require_ended_by_itself(run);
  if (const auto own = failure_of_driver(run.err)) {
    throw Fault("the compiler was killed, or could not run one of its programs: " + *own);
  }
  auto errors = parse_errors(run.err);
  if (errors.empty()) {
    errors.push_back({.message = "the compiler failed and did not say why"});
  }
  return with_relative_paths(std::move(errors), scratch);
}

std::vector<CompilerError> errors_in(const Linked& run, const fs::path& scratch) {
  if (run.ending.succeeded()) {
    return {};
  }
  require_ended_by_itself(run);
  if (run.undefined.empty()) {
    return {{.message = linker_complaint(run.err)}};
  }
  return with_relative_paths(run.undefined, scratch);
}

}  // namespace grader
