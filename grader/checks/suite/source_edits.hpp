#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/cpp/outline.hpp"

// Changes to a C++ file that leave all its other lines and columns where they were.

namespace grader::suites {

/// `redirect` returns the file to include instead, "" to remove the directive, or nothing to keep
/// it.
std::string with_includes(
    std::string_view text,
    const std::function<std::optional<std::string>(const Include&)>& redirect);

/// Replaces with spaces each definition that `is_unwanted`.
std::string without(std::string text, const std::function<bool(const Item&)>& is_unwanted);

/// Removes each of GoogleTest's lists of parameters, but for that of the suite `kept`.
std::string without_other_instances(const std::string& text, const std::string& kept);

bool is_test(const Item& item);

/// Whether the text uses one of the frameworks' macros for defining tests.
bool has_tests(std::string_view text);

}  // namespace grader::suites
