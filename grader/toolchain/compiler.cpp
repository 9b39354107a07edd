#include "grader/toolchain/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "grader/toolchain/sanitizers.hpp"
#include "grader/toolchain/stamps.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using Cause = sandbox::Ending::Cause;

constexpr sandbox::Limits limits{.cpu = 20s,
                                 .wall = 20s,
                                 .memory = {std::size_t{1536} << 20},
                                 .output = {std::size_t{8} << 20},
                                 .disk = {std::size_t{256} << 20}};

const std::vector<std::string> shared_flags = {
    "-pipe", "-fno-pie",
    // An uninitialised variable then holds the same wrong value in every run.
    "-ftrivial-auto-var-init=pattern",
    // These make diagnostics fit for parse_errors().
    "-fdiagnostics-plain-output", "-fdiagnostics-column-unit=byte", "-ftrack-macro-expansion=0",
    "-fmax-errors=30"};

const std::vector<std::string> harness_flags = {"-std=c++20", "-O0", "-D_GLIBCXX_ASSERTIONS",
                                                "-ftemplate-backtrace-limit=0"};

/// Page faults are a third of a short compile or link. Where the kernel allows, this spares some.
const std::string large_pages =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304";

const std::string object_placeholder = "OBJECT";

fs::path find_driver() {
  for (const auto& candidate : find_programs("g++")) {
    if (fs::path real = fs::canonical(candidate); real.filename() != "ccache") {
      return real;
    }
  }
  throw Fault("g++ was not found on PATH; install it (on Debian: apt install g++)");
}

/// Those of the objects and libraries that a linker's arguments name.
std::string stamp_inputs(const std::vector<std::string>& arguments) {
  std::vector<std::string> stamps;
  for (const std::string& argument : arguments) {
    stamps.push_back(argument.starts_with('/') ? stamp(argument) : argument);
    for (const std::string& folder : arguments) {
      if (argument.starts_with("-l") && folder.starts_with("-L")) {
        const std::string library = folder.substr(2) + "/lib" + argument.substr(2);
        stamps.insert(stamps.end(), {stamp(library + ".so"), stamp(library + ".a")});
      }
    }
  }
  return sha256_of_all(stamps);
}

}  // namespace

Compiler::Compiler(const sandbox::Sandbox& sandbox)
    : sandbox_(sandbox), driver_(find_driver()), readable_(sandbox::runtime_paths()) {
  version_ = split(ask({"--version"}), '\n').front();
  objcopy_ = find_tool("objcopy");
  const fs::path compiler_proper = find_tool("cc1plus");
  const fs::path gold = find_tool("ld.gold");
  linker_ = gold.empty() ? find_tool("ld") : gold;
  merger_ = find_tool("ld.bfd");
  const fs::path assembler = find_tool("as");
  if (objcopy_.empty() || compiler_proper.empty() || linker_.empty() || assembler.empty()) {
    throw Fault(driver_.string() + " lacks cc1plus, as, ld or objcopy; install g++ and binutils");
  }
  readable_.insert(readable_.end(), {driver_, compiler_proper.parent_path(), assembler, linker_,
                                     resource("harness")});
  for (const std::string library : {"libstdc++.so", "libgcc.a", "crt1.o"}) {
    if (const fs::path file = ask({"-print-file-name=" + library}); file.is_absolute()) {
      readable_.push_back(fs::canonical(file).parent_path());
    }
  }
  // The grader's own file stands for our flags, and for all else that it decides about a build.
  std::vector<std::string> facts = {sha256_of_files({"/proc/self/exe"}), version_};
  for (const fs::path& tool : {driver_, compiler_proper, assembler, linker_, objcopy_}) {
    facts.push_back(stamp(tool));
  }
  // With -v, g++ lists its include folders on standard error, each after one space.
  const std::string log = sandbox::run_trusted(driver_, {"-xc++", "-E", "-v", "/dev/null"}).err;
  for (const auto line : lines_of(log)) {
    if (std::error_code ignored; line.starts_with(" /") && fs::is_directory(trim(line), ignored)) {
      readable_.push_back(fs::canonical(trim(line)));
      facts.push_back(stamp_folder(readable_.back()));
    }
  }

  link_arguments_ = ask_how_to_link({"-Wl,--wrap=main", "-Wl,--build-id=none"});
  facts.push_back(stamp_inputs(link_arguments_));
  for (const char* folder : {"harness", "toolchain"}) {
    for (const auto& file : list_folder(resource(folder))) {
      facts.push_back(fs::is_regular_file(file) ? file.string() + read_file(file) : "");
    }
  }
  // Without Landlock a file can include any other, and such a build must not outlive the setting.
  facts.emplace_back(sandbox.options().landlock ? "confined" : "unconfined");
  identity_ = sha256_of_all(facts);
}

std::string Compiler::ask(const std::vector<std::string>& arguments) const {
  const auto answer = sandbox::run_trusted(driver_, arguments);
  if (!answer.ending.succeeded()) {
    throw Fault(fmt::format("{} {} failed: {}", driver_.string(), join(arguments, " "),
                            printable(trim(answer.err))));
  }
  return std::string(trim(answer.out));
}

/// We run the linker ourselves, since g++ would have it search folders that the sandbox closes.
std::vector<std::string> Compiler::ask_how_to_link(const std::vector<std::string>& flags) const {
  std::vector<std::string> question = {"-###", "-no-pie", "-fno-use-linker-plugin",
                                       "-Wl," + object_placeholder};
  question.insert(question.end(), flags.begin(), flags.end());
  const std::string log = sandbox::run_trusted(driver_, question).err;
  std::vector<std::string> arguments = {"-nostdlib"};
  for (const auto line : lines_of(log)) {
    std::istringstream words{std::string(line)};
    std::string word;
    if (!(words >> std::quoted(word)) || !word.ends_with("/collect2") || !line.starts_with(' ')) {
      continue;
    }
    while (words >> std::quoted(word)) {
      const auto holds_it = [&](const fs::path& open) { return is_within(word.substr(2), open); };
      if (!word.starts_with("-L") || std::ranges::any_of(readable_, holds_it)) {
        arguments.push_back(word);
      }
    }
  }
  return arguments;
}

fs::path Compiler::find_tool(const std::string& name) const {
  // The same places that g++ will look in, with the PATH that run() gives it.
  const fs::path known = ask({"-print-prog-name=" + name});
  for (const auto& candidate : {driver_.parent_path() / known, "/usr/bin" / known}) {
    if (fs::is_regular_file(candidate)) {
      return fs::canonical(candidate);
    }
  }
  return {};
}

sandbox::Finished Compiler::run(const fs::path& program, const fs::path& scratch,
                                std::vector<std::string> arguments,
                                const std::vector<fs::path>& also_readable) const {
  sandbox::Command command{.program = program,
                           .arguments = std::move(arguments),
                           .environment = {"PATH=" + driver_.parent_path().string() + ":/usr/bin",
                                           "SOURCE_DATE_EPOCH=0", large_pages},
                           .scratch = scratch,
                           .readable = readable_,
                           .may_fork = true};
  command.readable.insert(command.readable.end(), also_readable.begin(), also_readable.end());
  auto finished = sandbox_.run(command, limits);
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
                                          const std::vector<fs::path>& also_readable) const {
  std::vector<std::string> all = shared_flags;
  all.insert(all.end(), arguments.begin(), arguments.end());
  return run(driver_, scratch, std::move(all), also_readable);
}

std::vector<std::string> Compiler::linking(std::vector<std::string> arguments,
                                           const std::vector<std::string>& objects,
                                           const std::string& program) const {
  const auto place = std::ranges::find(arguments, object_placeholder);
  if (place == arguments.end()) {
    throw Fault(driver_.string() + " did not say how it links");
  }
  arguments.insert(arguments.erase(place), objects.begin(), objects.end());
  arguments.insert(arguments.end(), {"-o", program});
  return arguments;
}

sandbox::Finished Compiler::link(const fs::path& scratch, const std::string& object,
                                 const std::string& program,
                                 const std::vector<fs::path>& more_objects) const {
  std::vector<std::string> objects = {object};
  objects.insert(objects.end(), more_objects.begin(), more_objects.end());
  objects.push_back(resource("harness/harness.o"));
  return run(linker_, scratch, linking(link_arguments_, objects, program), more_objects);
}

bool Compiler::can_sanitize() const {
  const auto is_installed = [&](const std::string& library) {
    return fs::path(ask({"-print-file-name=" + library})).is_absolute();
  };
  return is_installed("libasan.so") && is_installed("libubsan.so");
}

sandbox::Finished Compiler::link_sanitized(const fs::path& scratch, const std::string& object,
                                           const std::string& program) const {
  std::vector<std::string> flags = sanitizer_flags(Language::cpp);
  flags.insert(flags.end(), {"-Wl,--wrap=main", resource("harness/harness.o"),
                             resource("harness/crash_trace.o")});
  return link_whole(scratch, {object}, program, flags);
}

sandbox::Finished Compiler::find_lines(const fs::path& scratch, const fs::path& program,
                                       const std::vector<std::uint64_t>& addresses) const {
  std::vector<std::string> arguments = {"--inlines", "--exe", program};
  for (const std::uint64_t address : addresses) {
    arguments.push_back(fmt::format("{:#x}", address));
  }
  return run(find_tool("addr2line"), scratch, std::move(arguments), {program});
}

sandbox::Finished Compiler::link_whole(const fs::path& scratch,
                                       const std::vector<std::string>& objects,
                                       const std::string& program,
                                       const std::vector<std::string>& flags) const {
  return run(linker_, scratch, linking(ask_how_to_link(flags), objects, program));
}

void Compiler::merge_sections(const fs::path& scratch, const std::string& object) const {
  const std::string merged = object + ".new";
  const std::vector<std::string> arguments = {
      "-r", "--force-group-allocation", "-T", resource("harness/merge.ld"), object, "-o", merged};
  if (!merger_.empty() && run(merger_, scratch, arguments).ending.succeeded()) {
    fs::rename(scratch / merged, scratch / object);
  }
}

sandbox::Finished Compiler::hide_plain_symbols(const fs::path& scratch,
                                               const std::string& object) const {
  // In place, objcopy would want to change the file's mode, which the sandbox forbids.
  auto finished = run(objcopy_, scratch, {"--wildcard", "-G", "_Z*", object, object + ".new"});
  if (finished.ending.succeeded()) {
    fs::rename(scratch / (object + ".new"), scratch / object);
  }
  return finished;
}

void Compiler::require_working(const fs::path& scratch) const {
  const TempDir trial(scratch);
  write_file(trial / "trial.cpp", "#include <harness/call.hpp>\n#include <utility>\n");
  auto finished = compile(trial.path(), {"-c", "trial.cpp"});
  if (finished.ending.succeeded()) {
    finished = link(trial.path(), "trial.o", "trial");
  }
  if (!finished.ending.succeeded()) {
    throw Fault(fmt::format("{} cannot build even an empty program: {}", driver_.string(),
                            abbreviate(printable(trim(finished.err)), 1000)));
  }
}

std::optional<std::string> exhaustion_of(const sandbox::Finished& run) {
  switch (run.ending.cause) {
    case Cause::cpu:
      return "the compiler ran out of time";
    case Cause::memory:
      return "the compiler ran out of memory";
    case Cause::disk:
      return "the compiled program is too large";
    default:
      return std::nullopt;
  }
}

std::vector<CompilerError> errors_in(const sandbox::Finished& run, const fs::path& scratch) {
  if (run.ending.succeeded()) {
    return {};
  }
  if (run.ending.cause != Cause::exited && run.ending.cause != Cause::output) {
    throw Fault("the compiler stalled, was killed, or could not be started");
  }
  if (run.err.find("Killed signal terminated program") != std::string::npos ||
      run.err.find("Terminated signal terminated program") != std::string::npos) {
    throw Fault("the compiler was killed by something else on this machine");
  }
  auto errors = parse_errors(run.err);
  if (errors.empty()) {
    errors.push_back({.message = "the compiler failed and did not say why"});
  }
  for (auto& error : errors) {
    for (Location& place : error.chain) {  // The linker's paths are absolute.
      if (place.file.starts_with(scratch.string())) {
        place.file = fs::path(place.file).lexically_relative(scratch).lexically_normal();
      }
    }
  }
  return errors;
}

}  // namespace grader
