#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/checks/suite/framework_build.hpp"
#include "grader/checks/suite/renaming.hpp"

namespace grader::suites {

/// Starts the name of each of a suite's own files in a build, so that no student's file clashes.
inline const std::string suite_prefix = ".suite.";

/// A file's name in a build, as people know it.
std::string shown_name(const std::string& name);

/// One source file with all that it may include. The compiler can read nothing else of the build.
struct Unit {
  enum class Owner { student, given, suite };

  Owner owner;
  std::vector<SourceFile> files;   ///< The source itself first.
  std::set<std::string> students;  ///< The names of the student's files among them.
  bool uses_framework = false;
};

/// The namespaces that a student's code may not use.
Names closed_namespaces(const Suite& suite);

/// The units that make one suite's executable for one student, in the order in which to link them.
///
/// Every file lies in one folder, and each #include is redirected by the file's name, so the
/// course's own folders do not matter. Every `main` is removed, and so are a student's own tests.
/// Where a teacher's file includes a student's, the macros that tests rely on are restored after
/// it. The suite's static_asserts become tests, and names are changed as renaming.hpp says.
std::vector<Unit> units_of(const Suite& suite, const Exercise& exercise,
                           const std::vector<SourceFile>& students, const Assignment& assignment,
                           const Macros& macros, const Compiler& compiler);

/// The suite's own code, without any copy of a framework, under its names in a build.
std::vector<SourceFile> code_of(const Suite& suite);

/// The given headers and sources.
std::vector<SourceFile> given_code(const Assignment& assignment);

/// Whether the compiler has a header at this path, such as sys/time.h.
bool is_system_header(const std::string& path, const Compiler& compiler);

/// All the names and numbers in a text, even in its comments and strings.
std::set<std::string> names_in(std::string_view text);

}  // namespace grader::suites
