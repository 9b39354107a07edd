#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/checks/suite/frameworks.hpp"
#include "grader/syntax/cpp/outline.hpp"

// A teacher's static_assert that is outside every function and class is made a test of its own, so
// that it earns and costs what any other test does.

namespace grader::suites {

struct StaticAssert : Item {
  std::string test;  ///< The name of the test that it becomes.
};

/// `file` is the name that people know it by.
std::vector<StaticAssert> static_asserts_in(const std::string& file, const std::string& text);

/// Puts each of those in a test, on the same lines.
std::string with_static_asserts_as_tests(const std::string& file, std::string text,
                                         const Framework& framework);

bool is_static_assert(const std::string& test);

/// The static_assert outside any function that has this line, be it a class's member or not.
std::optional<Item> static_assert_at(const std::string& text, int line);

}  // namespace grader::suites
