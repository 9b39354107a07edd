#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/checks/suite/format.hpp"
#include "grader/checks/suite/frameworks.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/util/memo.hpp"

namespace grader::suites {

enum class Sanitizers { off, on };

/// How long the compiler may take over a file of tests, or over a framework.
inline constexpr std::chrono::seconds suite_compile_time{120};

/// The flags for every C++ file of a suite's build.
std::vector<std::string> compile_flags(const SuiteSettings& settings, Sanitizers sanitizers);

/// If the teacher names no standard, code is C++17 as for plain g++, or else is tried with this.
inline const std::string newer_standard = "-std=gnu++20";
bool names_standard(const SuiteSettings& settings);

/// The macros that a framework's header leaves defined.
struct Macros {
  std::map<std::string, std::string> definitions;  ///< Each name's whole #define.
  std::set<std::string> words;                     ///< The lower-case words that they expand to.
};

/// A framework, with the grader's `main`, compiled once for a whole class. Usable from any thread.
class FrameworkBuild {
 public:
  /// Throws Fault if the framework is not installed, and InputError if it does not compile.
  FrameworkBuild(const Suite& suite, const SuiteSettings& settings, const Toolchain& toolchain);

  /// Changes whenever the framework, the compiler or the flags do.
  const std::string& identity() const { return identity_; }

  /// A precompiled header that takes the place of every #include of the framework.
  fs::path header(Sanitizers sanitizers) const;

  const Macros& macros() const { return macros_; }

  /// Tells the teacher if another version is used than the suite asks for. Otherwise empty.
  std::string remark() const;

  /// The runner's object and the framework's libraries.
  const std::vector<fs::path>& objects() const { return objects_; }

  /// The flags that let the compiler find the framework's other headers.
  const std::vector<std::string>& search_flags() const { return search_flags_; }

 private:
  void find_installed();
  void compile(const fs::path& folder, Sanitizers sanitizers,
               const std::vector<std::string>& arguments) const;
  void make_runner(const fs::path& entry) const;

  const Framework& framework_;
  SuiteSettings settings_;
  const Toolchain& toolchain_;
  std::vector<SourceFile> copy_;  ///< The suite's own copy of the framework, if it has one.
  std::string include_;           ///< The main header, with its quotes or angle brackets.
  Framework::Version version_;    ///< Empty for a copy.
  std::vector<std::string> search_flags_;
  std::vector<fs::path> objects_;
  std::string identity_;
  Cache::Entry runner_;
  Macros macros_;
  Memo<Sanitizers, Cache::Entry> headers_;
};

}  // namespace grader::suites
