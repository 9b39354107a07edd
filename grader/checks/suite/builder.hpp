#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/checks/suite/symbol_renaming.hpp"

namespace grader::suites {

/// One suite, built with one student's files. `errors` are those for which code was set aside or,
/// if there is no program, why. `uncallable` are the names that nothing defines, with
/// `apart_suffix` for each that is closed to the student. `at_first_try` is false if a file needed
/// the `newer_standard`.
struct SuiteProgram : Build {
  Sanitizers sanitizers = Sanitizers::off;
  bool may_fork = false;  ///< The suite has death tests, or forks by itself.

  /// The undefined name that a fault at this address comes from using, or null.
  const std::string* undefined_at(std::uint64_t address) const;
};

/// Builds suites through the cache. A file is compiled again only if something that it includes has
/// changed, so a suite that includes none of the students' files is compiled once for the class.
/// Usable from any thread.
class SuiteBuilder {
 public:
  explicit SuiteBuilder(Tools& tools);

  const FrameworkBuild& framework_of(const Suite& suite, const Exercise& exercise) const;

  /// Throws InputError if the teacher's code fails to compile without any of the student's.
  SuiteProgram build(Suite suite, const Exercise& exercise, const std::vector<SourceFile>& files,
                     Sanitizers sanitizers) const;

 private:
  SuiteProgram build_once(const Suite& suite, const Exercise& exercise,
                          const std::vector<SourceFile>& files, Sanitizers sanitizers) const;
  UnitObject compile(const Unit& unit, const Suite& suite, const Exercise& exercise,
                     Sanitizers sanitizers) const;
  Build link(const fs::path& folder, const std::vector<UnitObject>& objects, const Suite& suite,
             const Exercise& exercise, Sanitizers sanitizers) const;

  Tools& tools_;
  const Toolchain& toolchain_;
  Memo<std::string, std::unique_ptr<const FrameworkBuild>> frameworks_;
  Memo<std::string, Build> teachers_objects_;
};

}  // namespace grader::suites
