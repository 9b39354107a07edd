#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/symbols.hpp"

namespace grader {

/// What an exercise's rules need to know about a build and its runs.
struct RuleNeeds {
  bool recursion = false;
  std::set<std::string> called;  ///< The functions that `calls` rules name.
  std::set<std::string> forbidden;
  std::vector<std::pair<std::string, std::string>> bases;  ///< A class, and its required base.

  static RuleNeeds of(const Exercise& exercise, const Assignment& assignment);

  /// The union of `called` and `forbidden`.
  std::set<std::string> named() const;

  bool tracing() const { return recursion || !called.empty() || !forbidden.empty(); }

  /// Whether to trace the library. That is slow, so only if a rule may name one of its functions.
  bool traces_library(const Exercise& exercise) const;

  /// The compiler flags that turn on the tracing that the rules need.
  std::vector<std::string> flags(const Exercise& exercise) const;
};

/// Flags that turn off tracing in each internal header of the C++ library that mentions none of
/// `functions`, since tracing slows the student's code. That is safe because a call is judged only
/// by the function entered and the caller's address. `folders` are where the library may be.
std::vector<std::string> trace_only(const std::set<std::string>& functions,
                                    const std::vector<std::filesystem::path>& folders);

/// The addresses in one executable that are needed to check the rules.
struct TracePlan {
  /// The student's own functions, sorted: start, end, and whether re-entering one is recursion. For
  /// special members it is not: the compiler writes recursive ones for any recursive struct.
  std::vector<std::tuple<std::uint64_t, std::uint64_t, bool>> own;

  /// The entry addresses of each function that a rule names, keyed by the rule's name for it.
  std::map<std::string, std::set<std::uint64_t>> called;
  std::map<std::string, std::set<std::uint64_t>> forbidden;

  /// Functions in rules that the student's code takes from a shared library, which is not traced.
  std::set<std::string> unobservable;
};

/// `object` holds the symbols of the student's object file, and `program` those of the executable.
TracePlan plan_trace(const RuleNeeds& needs, const Exercise& exercise,
                     const std::vector<SourceFile>& given, const std::vector<Symbol>& object,
                     const std::vector<Symbol>& program);

}  // namespace grader
