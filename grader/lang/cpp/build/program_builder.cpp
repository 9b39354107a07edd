#include "grader/lang/cpp/build/program_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/lang/cpp/build/prelude.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

// A student's own file cannot have such a name: intake leaves out those that start with a dot.
const std::string executable_file = ".program";

std::string key_of(const ProgramSources& sources, const Compiler& compiler) {
  return "program-" + sha256_of_all({compiler.identity(), sources.language->extensions.front(),
                                     sha256_of_all(sources.units), sha256_of_all(sources.flags),
                                     hash_of(sources.files)});
}

/// The run's first error, placed at its innermost location in the program's own files, if any.
std::optional<Diagnostic> first_error(const auto& run, const fs::path& folder,
                                      const ProgramSources& sources) {
  if (const auto exhaustion = exhaustion_of(run)) {
    return Diagnostic{.file = sources.units.front(), .message = *exhaustion};
  }
  const auto errors = errors_in(run, folder);
  if (errors.empty()) {
    return std::nullopt;
  }
  return diagnostic_in(sources.files, errors.front())
      .value_or(Diagnostic{.file = sources.units.front(), .message = errors.front().message});
}

bool has_address_sanitizer(const std::vector<std::string>& flags) {
  bool is_on = false;
  for (const std::string& flag : flags) {
    if (flag.find("address") != std::string::npos || flag.ends_with("=all")) {
      is_on = flag.starts_with("-fsanitize=") || (is_on && !flag.starts_with("-fno-sanitize="));
    }
  }
  return is_on;
}

}  // namespace

ProgramBuilder::ProgramBuilder(const Compiler& compiler, const Cache& cache, fs::path scratch)
    : compiler_(compiler), cache_(cache), scratch_(std::move(scratch)) {}

Build ProgramBuilder::build(const ProgramSources& sources, const Dialect& dialect) const {
  return cached_build(compiler_, cache_, key_of(sources, compiler_), scratch_,
                      [&](const fs::path& folder) {
                        Build build = build_in(folder, sources, dialect);
                        if (!build.program) {
                          require_sound_flags(sources, dialect);
                        }
                        return build;
                      });
}

Build ProgramBuilder::build_in(const fs::path& folder, const ProgramSources& sources,
                               const Dialect& dialect) const {
  write_files(folder, sources.files);
  std::vector<std::string> objects;
  const auto compile = [&](const SourceFile& unit, const std::vector<std::string>& more_flags) {
    std::vector<std::string> arguments = dialect.flags(compiler_);
    // With -g1 the grader can say on which line an undefined name is used.
    arguments.insert(arguments.end(), {"-O2", "-g1"});
    arguments.insert(arguments.end(), sources.flags.begin(), sources.flags.end());
    std::vector<fs::path> readable;
    if (dialect.name == "c++" && costly_library(unit) == whole_library) {
      readable.push_back(precompiled_library(arguments));
      arguments.insert(arguments.end(), {"-isystem", readable.back()});
    }
    arguments.insert(arguments.end(), more_flags.begin(), more_flags.end());
    arguments.insert(arguments.end(), {"-idirafter", ".", "-o", objects.back(), "-c",
                                       "-x" + dialect.name, "./" + unit.name});
    return compiler_.compile_whole(folder, arguments, readable);
  };
  std::vector<std::string> forgiving;
  for (const std::string& header : dialect.forgiven_headers) {
    forgiving.insert(forgiving.end(), {"-include", header});
  }
  SourceFile wrapper{".wrap_main" + sources.language->extensions.front()};
  for (const auto& name : sources.units) {
    const SourceFile& unit = *std::ranges::find(sources.files, name, &SourceFile::name);
    objects.push_back(fmt::format(".{}.o", objects.size()));
    const sandbox::Finished run = compile(unit, {});
    if (dialect.main_wrapper != nullptr && wrapper.text.empty()) {
      wrapper.text = dialect.main_wrapper(unit);
    }
    if (const auto error = first_error(run, folder, sources);
        error &&
        (forgiving.empty() || exhaustion_of(run) || !compile(unit, forgiving).ending.succeeded())) {
      return {.errors = {*error}};
    }
  }
  std::vector<std::string> link_flags = sources.flags;
  if (!wrapper.text.empty()) {
    write_file(folder / wrapper.name, wrapper.text);
    objects.emplace_back(".wrap_main.o");
    compile(wrapper, {"-w"});
    link_flags.emplace_back("-Wl,--wrap=main");
  }
  if (has_address_sanitizer(link_flags)) {
    std::erase(link_flags, "-static");  // The sanitizer cannot be linked that way.
    link_flags.insert(link_flags.end(), {"-Wl,--wrap=exit", resource("harness/leaks.o"),
                                         resource("harness/leaks_at_exit.o")});
  }
  const auto linked = compiler_.link_whole(folder, objects, executable_file, link_flags);
  if (const auto error = first_error(linked, folder, sources)) {
    return {.errors = {*error}};
  }
  return {.program = folder / executable_file};
}

/// Builds an empty program, and throws if that fails: the flags or the machine are then at fault.
void ProgramBuilder::require_sound_flags(const ProgramSources& sources,
                                         const Dialect& dialect) const {
  const TempDir scratch(scratch_);
  const std::string name = "empty" + sources.language->extensions.front();
  const Build empty = build_in(
      fs::canonical(scratch.path()),
      {sources.language, {{name, "int main(void) { return 0; }\n"}}, {name}, sources.flags},
      dialect);
  if (empty.program) {
    return;
  }
  const std::string& cause = empty.errors.front().message;
  if (sources.flags.empty()) {
    throw Fault(compiler_.version() + " cannot build even an empty program: " + cause);
  }
  compiler_.require_working(scratch_);
  throw InputError("assignment.json", fmt::format("nothing builds with the flags {}: {}",
                                                  join(sources.flags, " "), cause));
}

/// Returns a folder in which GCC finds <bits/stdc++.h> precompiled. GCC uses the precompiled file
/// only where it means the same as the header, and otherwise reads the real header.
fs::path ProgramBuilder::precompiled_library(const std::vector<std::string>& flags) const {
  const auto precompile = [&](const fs::path& entry) {
    write_file(entry / "library.hpp", "#include <bits/stdc++.h>\n");
    write_file(entry / "bits/stdc++.h", "#include_next <bits/stdc++.h>\n");
    std::vector<std::string> arguments = flags;
    arguments.insert(arguments.end(), {"-c", "-xc++-header", "library.hpp", "-o", "library.gch"});
    if (compiler_.compile_whole(entry, arguments, {}).ending.succeeded()) {
      fs::rename(entry / "library.gch", entry / "bits/stdc++.h.gch");
    }
  };
  const std::string key = "library-" + sha256_of_all({compiler_.identity(), sha256_of_all(flags)});
  return libraries_.get(flags, [&] { return cache_.entry(key, precompile); })->path();
}

}  // namespace grader
