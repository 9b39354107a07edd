#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/assignment.hpp"

// A student's headers are compiled as part of the teacher's file of tests. Renaming keeps the
// teacher's helpers and the framework out of their way. Lines stay where they were.

namespace grader::suites {

using Names = std::set<std::string>;

/// Ends each changed name. harness/suite/runner.cpp has it too.
inline const std::string rename_suffix = "__renamed";

/// Text from the compiler, with the names that people wrote.
std::string with_original_names(std::string text);

/// The macros of these files, and what they declare outside any class.
Names outer_names_in(const std::vector<SourceFile>& files);

/// The functions, types and variables that `suite` defines only for its own use: the reference and
/// the given files neither call nor overload them.
Names helpers_of(const std::vector<SourceFile>& suite, const std::vector<SourceFile>& reference,
                 const std::vector<SourceFile>& given);

/// Renames the `helpers` in all of a suite's files, but not members or others' names that are spelt
/// the same.
void rename_helpers(std::vector<SourceFile>& suite, const Names& helpers);

/// Whether students need the name of a framework's namespace: the reference has it outside its
/// tests and its `main`, or a given file has it for something else.
bool needs_name(const std::string& scope, const std::vector<SourceFile>& reference,
                const std::vector<SourceFile>& given);

/// Renames each use of the `names`, so that it can mean only something of the student's own.
std::string with_own_names(std::string_view text, const Names& names);

}  // namespace grader::suites
