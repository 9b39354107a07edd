#include "grader/lang/cpp/build/installation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "grader/cache/stamps.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

fs::path find_driver() {
  for (const auto& candidate : find_programs("g++")) {
    if (fs::path real = fs::canonical(candidate); real.filename() != "ccache") {
      return real;
    }
  }
  throw Fault("g++ was not found on PATH; install it (on Debian: apt install g++)");
}

bool is_the_distributions(const fs::path& program) {
  return is_within(program, "/usr") && !is_within(program, "/usr/local");
}

void add_new(std::vector<fs::path>& paths, const std::vector<fs::path>& more) {
  for (const fs::path& path : more) {
    if (!path.empty() && std::ranges::count(paths, path) == 0) {
      paths.push_back(path);
    }
  }
}

/// The arguments that g++ would pass to the linker. `-L DIR` is joined into the usual `-LDIR`.
std::vector<std::string> link_command(const fs::path& driver, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"-###", "-no-pie", "-fno-use-linker-plugin",
                               std::string("-Wl,") + Installation::objects_placeholder});
  const std::string log = sandbox::run_trusted(driver, flags).err;
  std::vector<std::string> command;
  for (const auto line : lines_of(log)) {
    std::istringstream words{std::string(line)};
    std::string word;
    if (!(words >> std::quoted(word)) || !word.ends_with("/collect2") || !line.starts_with(' ')) {
      continue;
    }
    while (words >> std::quoted(word)) {
      if (!command.empty() && command.back() == "-L") {
        command.back() += word;
      } else {
        command.push_back(word);
      }
    }
  }
  return command;
}

/// The folder of a library or a start-up file, with links resolved. Empty if g++ cannot find it.
fs::path folder_of(const Installation& gcc, const std::string& file) {
  const fs::path found = gcc.ask({"-print-file-name=" + file});
  return found.is_absolute() ? fs::canonical(found).parent_path() : fs::path();
}

void add_tools(Installation& gcc) {
  const fs::path gold = gcc.tool("ld.gold");
  gcc.linker = gold.empty() ? gcc.tool("ld") : gold;
  gcc.objcopy = gcc.tool("objcopy");
  const fs::path compiler_proper = gcc.tool("cc1plus");
  for (const fs::path& tool :
       {gcc.driver, compiler_proper, gcc.tool("as"), gcc.linker, gcc.objcopy}) {
    if (tool.empty()) {
      throw Fault(gcc.driver.string() +
                  " lacks cc1plus, as, ld or objcopy; install g++ and binutils");
    }
    gcc.readable.push_back(tool == compiler_proper ? tool.parent_path() : tool);
    gcc.stamps.push_back(stamp(tool));
    if (!is_the_distributions(tool)) {
      add_new(gcc.tool_libraries, sandbox::library_folders_of(tool));
    }
  }
  add_new(gcc.readable, gcc.tool_libraries);
}

/// With -v, g++ lists its include folders on standard error, each after one space.
void add_headers(Installation& gcc) {
  const std::string log = sandbox::run_trusted(gcc.driver, {"-xc++", "-E", "-v", "/dev/null"}).err;
  for (const auto line : lines_of(log)) {
    if (std::error_code ignored; line.starts_with(" /") && fs::is_directory(trim(line), ignored)) {
      gcc.readable.push_back(fs::canonical(trim(line)));
      gcc.stamps.push_back(stamp_folder(gcc.readable.back()));
      // On Debian 13 the kernel's headers here are only links, so allow their real folder too.
      if (const fs::path kernels = gcc.readable.back() / "asm/types.h"; fs::is_symlink(kernels)) {
        add_new(gcc.readable, {fs::weakly_canonical(kernels).parent_path()});
      }
    }
  }
}

void add_libraries(Installation& gcc) {
  const std::vector<std::string> command = link_command(gcc.driver, {});
  add_new(gcc.runtime_libraries, {folder_of(gcc, "libstdc++.so.6")});
  for (std::size_t at = 0; at + 1 < command.size(); ++at) {
    if (command[at] == "-rpath") {
      for (const auto folder : split(command[at + 1], ':')) {
        add_new(gcc.runtime_libraries, {fs::weakly_canonical(folder)});
      }
    } else if (command[at].starts_with("--sysroot=")) {
      add_new(gcc.readable, {folder_of(gcc, "libc.so.6")});
    }
  }
  std::erase_if(gcc.runtime_libraries, sandbox::is_runtime_path);
  add_new(gcc.readable, gcc.runtime_libraries);
  add_new(gcc.readable, {folder_of(gcc, "libgcc.a"), folder_of(gcc, "crt1.o")});

  const std::vector<std::string> arguments = gcc.link_arguments({});
  for (const std::string& argument : arguments) {
    gcc.stamps.push_back(argument.starts_with('/') ? stamp(argument) : argument);
    for (const std::string& folder : arguments) {
      if (argument.starts_with("-l") && folder.starts_with("-L")) {
        const std::string library = folder.substr(2) + "/lib" + argument.substr(2);
        gcc.stamps.insert(gcc.stamps.end(), {stamp(library + ".so"), stamp(library + ".a")});
      }
    }
  }
}

}  // namespace

Installation Installation::find() {
  Installation gcc{.driver = find_driver(), .readable = sandbox::runtime_paths()};
  gcc.version = split(gcc.ask({"--version"}), '\n').front();
  gcc.stamps = {gcc.version};
  add_tools(gcc);
  add_headers(gcc);
  add_libraries(gcc);
  return gcc;
}

std::string Installation::ask(const std::vector<std::string>& arguments) const {
  const auto answer = sandbox::run_trusted(driver, arguments);
  if (!answer.ending.succeeded()) {
    throw Fault(fmt::format("{} {} failed: {}", driver.string(), join(arguments, " "),
                            printable(trim(answer.err))));
  }
  return std::string(trim(answer.out));
}

fs::path Installation::tool(const std::string& name) const {
  // g++ prints a bare name for a tool that it would look for on PATH. If a GCC has its own linker,
  // look beside that linker, since the system's binutils may be too old for that GCC's objects.
  const fs::path known = ask({"-print-prog-name=" + name});
  const fs::path own_linker =
      is_the_distributions(driver) ? fs::path() : fs::path(ask({"-print-prog-name=ld"}));
  std::vector<fs::path> candidates = {driver.parent_path() / known};
  if (own_linker.is_absolute()) {
    const fs::path real = fs::canonical(own_linker);
    const std::string file = real.filename();
    candidates.push_back(real.parent_path() / (file.substr(0, file.rfind('-') + 1) + name));
  } else {
    candidates.push_back("/usr/bin" / known);
  }
  const auto found = std::ranges::find_if(
      candidates, [](const fs::path& candidate) { return fs::is_regular_file(candidate); });
  return found == candidates.end() ? fs::path() : fs::canonical(*found);
}

std::vector<std::string> Installation::link_arguments(const std::vector<std::string>& flags) const {
  std::vector<std::string> arguments = link_command(driver, flags);
  std::erase_if(arguments, [&](const std::string& word) {
    return word.starts_with("-L") && std::ranges::none_of(readable, [&](const fs::path& open) {
             return is_within(word.substr(2), open);
           });
  });
  arguments.insert(arguments.begin(), "-nostdlib");
  return arguments;
}

}  // namespace grader
