#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::suites {

/// A library that tests are written with.
struct Framework {
  /// One form in which it may be installed.
  struct Version {
    std::string header;
    std::vector<std::string> libraries;
    std::string adapter;     ///< Code that lets it stand in for the version that a suite asks for.
    std::string substitute;  ///< Its name for people, if it is not that version.
  };

  std::string key;                ///< Its name in case files.
  std::string name;               ///< Its name for people.
  std::string runner;             ///< Its file in harness/suite.
  std::string package;            ///< Debian's.
  std::string scope;              ///< Its C++ namespace.
  std::string test_head;          ///< Begins a test. The two `{}` are its group and its name.
  std::vector<Version> versions;  ///< The best first.
};

const std::vector<Framework>& all_frameworks();

/// Null if there is none.
const Framework* framework_with_key(std::string_view key);

/// The framework that an #include of `path` asks for, or null.
const Framework* framework_of_header(std::string_view path);

/// The names of the copies of frameworks that courses keep beside their tests.
const std::vector<std::string>& framework_copies();
bool is_framework_copy(std::string_view file);

/// Whether a word that is followed by a parenthesis is a macro that defines a test.
bool defines_test(std::string_view word);

}  // namespace grader::suites
