#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/build/installation.hpp"
#include "grader/run/ending.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/util/memo.hpp"

namespace grader {

/// A run of the linker.
struct Linked : sandbox::Finished {
  /// Each use of a name that nothing defines, with its line if the objects have line tables.
  std::vector<CompilerError> undefined;
};

/// The machine's g++ and binutils, run in the sandbox. Usable from any thread.
class Compiler {
 public:
  /// Finds g++ on PATH and asks which files it needs to read. Throws Fault.
  explicit Compiler(const sandbox::Sandbox& sandbox);

  const std::filesystem::path& driver() const { return gcc_.driver; }

  /// Such as "g++ (Debian 12.2.0-14) 12.2.0".
  const std::string& version() const { return gcc_.version; }

  /// A hash of everything that affects a build: the compiler's tools, headers and libraries, the
  /// grader and the harness.
  const std::string& identity() const { return identity_; }

  /// Everything outside the scratch folder that a student's file could make the compiler read.
  const std::vector<std::filesystem::path>& readable() const { return gcc_.readable; }

  /// The folders of the shared libraries that built programs load, besides the system's.
  const std::vector<std::filesystem::path>& library_folders() const {
    return gcc_.runtime_libraries;
  }

  /// Such as 12.
  int major_version() const;

  /// Runs g++ in `scratch`, with the flags of a build that has the harness in it.
  sandbox::Finished compile(const std::filesystem::path& scratch,
                            const std::vector<std::string>& arguments,
                            const std::vector<std::filesystem::path>& also_readable = {}) const;

  /// Links an object with the harness.
  Linked link(const std::filesystem::path& scratch, const std::string& object,
              const std::string& program,
              const std::vector<std::filesystem::path>& more_objects = {}) const;

  /// Whether the sanitizers' libraries are installed.
  bool can_sanitize() const;

  /// Like link(), for an object that was compiled with sanitizers.
  Linked link_sanitized(const std::filesystem::path& scratch, const std::string& object,
                        const std::string& program) const;

  /// For each address in a program, returns its line and then the lines that it is inlined into.
  std::vector<std::vector<Location>> find_lines(const std::filesystem::path& scratch,
                                                const std::filesystem::path& program,
                                                const std::vector<std::uint64_t>& addresses) const;

  /// The path of a library, such as libgtest.a, in the folders that g++ searches. Empty if absent.
  std::filesystem::path find_library(const std::string& file) const;

  /// Runs g++ in `scratch` for a whole C or C++ program. `arguments` must name the standard.
  sandbox::Finished compile_whole(const std::filesystem::path& scratch,
                                  const std::vector<std::string>& arguments,
                                  const std::vector<std::filesystem::path>& also_readable,
                                  sandbox::Duration cpu = usual_cpu) const;

  /// Links a whole program as g++ would with those flags. Throws Fault if it refuses them.
  Linked link_whole(const std::filesystem::path& scratch, const std::vector<std::string>& objects,
                    const std::string& program, const std::vector<std::string>& flags,
                    const std::vector<std::filesystem::path>& also_readable = {}) const;

  /// Makes local the symbols that C++ does not mangle, so that a global `int write` is not taken
  /// for the C library's function.
  sandbox::Finished hide_plain_symbols(const std::filesystem::path& scratch,
                                       const std::string& object) const;

  /// Adds `suffix` to these symbols of the object, whether it defines them or refers to them.
  sandbox::Finished rename_symbols(const std::filesystem::path& scratch, const std::string& object,
                                   const std::set<std::string>& symbols,
                                   const std::string& suffix) const;

  /// Throws Fault unless a trivial program can be built and started. When an error has no location,
  /// this tells whether the student or the machine is at fault.
  void require_working(const std::filesystem::path& scratch) const;

 private:
  static constexpr std::chrono::seconds usual_cpu{20};

  sandbox::Finished run(const std::filesystem::path& program, const std::filesystem::path& scratch,
                        std::vector<std::string> arguments,
                        const std::vector<std::filesystem::path>& also_readable = {},
                        sandbox::Duration cpu = usual_cpu) const;

  const sandbox::Sandbox& sandbox_;
  Installation gcc_;
  std::string identity_;
  Memo<std::string, std::filesystem::path> libraries_;
  Memo<std::vector<std::string>, std::vector<std::string>> links_;  ///< Arguments, by flags.
};

/// The errors of a run in `scratch` that exceeded no limit. Empty only if the run succeeded. Throws
/// Fault if the machine ended the run.
std::vector<CompilerError> errors_in(const sandbox::Finished& run,
                                     const std::filesystem::path& scratch);
std::vector<CompilerError> errors_in(const Linked& run, const std::filesystem::path& scratch);

}  // namespace grader
