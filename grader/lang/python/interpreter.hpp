#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/run/tools.hpp"

namespace grader::python {

/// The interpreters to try, in order: only `chosen` if given, or else the active virtual
/// environment's, those on PATH, and the system's. The first on PATH may be a shim, or lack a
/// library that the system's has. Throws InputError if `chosen` is not an interpreter.
std::vector<std::filesystem::path> find_interpreters(const std::filesystem::path& chosen = {});

/// A CPython, and what it has to read in order to run in the sandbox.
class Interpreter {
 public:
  /// Picks, from find_interpreters(), the first interpreter that lacks the fewest of the
  /// assignment's libraries. Throws Fault if there is none.
  explicit Interpreter(Tools& tools);

  const std::filesystem::path& executable() const { return executable_; }

  /// The versions of Python, the libraries and their dependencies, so a regrade notices changes.
  const std::string& version() const { return version_; }
  const std::vector<std::filesystem::path>& readable() const { return readable_; }
  const std::vector<std::string>& missing() const { return missing_; }

  /// What is installed under a module's name, such as `numpy-2.2.4.dist-info`. This lets a regrade
  /// notice when a package that only a student imports is added, removed or changed.
  std::vector<std::string> packages_named(const std::string& module) const;

  /// Throws Fault, with advice on how to install it, if one of `libraries` is missing.
  void require(const std::vector<std::string>& libraries) const;

  /// Runs `python ARGUMENTS` in UTF-8, with a fixed hash seed and no display. The caller adds to
  /// `readable` any script that lies outside `scratch`.
  sandbox::Command command(const std::vector<std::string>& arguments,
                           const std::filesystem::path& scratch) const;

 private:
  Interpreter() = default;
  bool probe(const std::filesystem::path& candidate, const std::vector<std::string>& libraries);
  void add_library_versions(std::vector<std::string> libraries);

  std::filesystem::path executable_;
  std::string version_;
  std::vector<std::filesystem::path> readable_;
  std::vector<std::string> extensions_;
  std::vector<std::filesystem::path> library_folders_;
  std::string user_site_;
  std::vector<std::string> missing_;
  std::vector<std::string> packages_;
  bool has_libraries_ = false;
};

}  // namespace grader::python
