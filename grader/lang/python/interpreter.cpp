#include "grader/lang/python/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "grader/util/environment.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::python {
namespace {

fs::path chosen_interpreter(const fs::path& chosen) {
  for (const auto& file : {chosen, chosen / "bin/python3", chosen / "bin/python"}) {
    if (is_runnable(file)) {
      return fs::absolute(file);
    }
  }
  if (const auto named = chosen.has_parent_path() ? std::nullopt : find_program(chosen.string())) {
    return *named;
  }
  throw InputError(chosen, "neither a Python interpreter nor a virtual environment");
}

}  // namespace

std::vector<fs::path> find_interpreters(const fs::path& chosen) {
  if (!chosen.empty()) {
    return {chosen_interpreter(chosen)};
  }
  std::vector<fs::path> all = find_programs("python3");
  if (const fs::path active = environment("VIRTUAL_ENV"); !active.empty()) {
    all.insert(all.begin(), active / "bin/python3");
  }
  all.emplace_back("/usr/bin/python3");
  std::vector<fs::path> found;
  for (const auto& file : all) {
    if (is_runnable(file) && std::ranges::count(found, file) == 0) {
      found.push_back(file);
    }
  }
  return found;
}

Interpreter::Interpreter(Tools& tools) {
  const fs::path& chosen = tools.options().python;
  const std::vector<std::string> libraries = tools.assignment().libraries();
  for (const auto& candidate : find_interpreters(chosen)) {
    if (Interpreter other; other.probe(candidate, libraries) &&
                           (version_.empty() || other.missing_.size() < missing_.size())) {
      *this = std::move(other);
      if (missing_.empty()) {
        break;
      }
    }
  }
  if (version_.empty()) {
    throw Fault(chosen.empty() ? "grading Python needs CPython 3.10 or later, and none was found; "
                                 "install python3, or name one with --python"
                               : chosen.string() + " is not CPython 3.10 or later");
  }
  if (!extensions_.empty()) {
    library_folders_ = sandbox::library_folders_of(executable_, extensions_);
    readable_.insert(readable_.end(), library_folders_.begin(), library_folders_.end());
  }
  if (!libraries.empty()) {
    add_library_versions(libraries);
  }
  for (const fs::path& folder : readable_) {
    if (folder.string().ends_with("-packages") && fs::is_directory(folder)) {
      for (const fs::path& entry : list_folder(folder)) {
        packages_.push_back(entry.filename());
      }
    }
  }
  tools.refuse_exposed(readable_);
}

std::vector<std::string> Interpreter::packages_named(const std::string& module) const {
  std::vector<std::string> found;
  std::ranges::copy_if(packages_, std::back_inserter(found), [&](std::string_view name) {
    return name.substr(0, name.find_first_of("-.")) == module;
  });
  return found;
}

void Interpreter::add_library_versions(std::vector<std::string> libraries) {
  libraries.insert(libraries.begin(), {"-E", "-B", resource("harness/python/library_versions.py")});
  const auto finished = sandbox::run_trusted(executable_, libraries);
  if (!finished.ending.succeeded()) {
    throw Fault(fmt::format("{} cannot tell the versions of the assignment's libraries\n{}",
                            executable_.string(), trim(finished.err)));
  }
  for (const auto line : lines_of(trim(finished.out))) {
    version_ += fmt::format(", {}", line);
  }
}

bool Interpreter::probe(const fs::path& candidate, const std::vector<std::string>& libraries) {
  std::vector<std::string> arguments = {"-E", "-B", resource("harness/python/probe.py")};
  arguments.insert(arguments.end(), libraries.begin(), libraries.end());
  const auto finished = sandbox::run_trusted(candidate, arguments);
  readable_ = sandbox::runtime_paths();
  for (const auto line : lines_of(finished.out)) {
    const auto key = line.substr(0, line.find('='));
    const std::string value(line.substr(std::min(key.size() + 1, line.size())));
    if (key == "executable") {
      executable_ = value;
    } else if (key == "version") {
      version_ = value;
    } else if (key == "readable") {
      readable_.emplace_back(value);
    } else if (key == "extension") {
      extensions_.push_back(value);
    } else if (key == "user_site") {
      user_site_ = value;
    } else if (key == "missing") {
      missing_.push_back(value);
    }
  }
  has_libraries_ = !libraries.empty();
  return finished.ending.succeeded() && !version_.empty();
}

void Interpreter::require(const std::vector<std::string>& libraries) const {
  std::vector<std::string> lacking = missing_;
  std::erase_if(lacking,
                [&](const auto& name) { return std::ranges::count(libraries, name) == 0; });
  if (!lacking.empty()) {
    throw Fault(fmt::format(
        "the assignment's Python needs {}, which {} does not have.\nInstall what is missing, or "
        "name an interpreter or a virtual environment that has it with --python.",
        join(lacking, " and "), executable_.string()));
  }
}

sandbox::Command Interpreter::command(const std::vector<std::string>& arguments,
                                      const fs::path& scratch) const {
  sandbox::Command command{
      .program = executable_,
      .arguments = {"-s", "-B", "-X", "utf8"},
      .environment = {"LC_ALL=C.UTF-8", "PYTHONHASHSEED=0", "PYTHONPATH=" + user_site_,
                      "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", "MPLBACKEND=Agg",
                      "PYGAME_HIDE_SUPPORT_PROMPT=1", "OMP_NUM_THREADS=1",
                      "OPENBLAS_NUM_THREADS=1"},
      .scratch = scratch,
      .readable = readable_,
      .library_folders = library_folders_,
      // Numerical and graphical libraries reserve far more than they use.
      .limit_address_space = !has_libraries_};
  // Since 3.14, Python asks the C library for its stack's size, and the library reads this file.
  command.readable.emplace_back("/proc/self/maps");
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace grader::python
