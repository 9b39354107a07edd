#pragma once

#include <cstdint>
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

  /// Both the called and the forbidden.
  std::set<std::string> named() const;

  bool tracing() const { return recursion || !called.empty() || !forbidden.empty(); }

  /// The library is slow when traced, so it is only if a rule may name one of its functions.
  bool traces_library(const Exercise& exercise) const;

  /// For the compiler.
  std::vector<std::string> flags(const Exercise& exercise) const;
};

/// The addresses in one executable that bear on those rules.
struct TracePlan {
  /// The student's own functions, sorted: start, end, and whether entering it again is recursion.
  /// It is not for special members, which the compiler writes for any struct that holds its kind.
  std::vector<std::tuple<std::uint64_t, std::uint64_t, bool>> own;

  /// Where each function that a rule names is entered, by the name that the rule gives it.
  std::map<std::string, std::set<std::uint64_t>> called;
  std::map<std::string, std::set<std::uint64_t>> forbidden;

  /// Named functions that the student's code takes from a shared library, where no call can be
  /// seen.
  std::set<std::string> unobservable;
};

/// `object` are the symbols of the student's object file, and `program` those of the executable.
TracePlan plan_trace(const RuleNeeds& needs, const Exercise& exercise,
                     const std::vector<SourceFile>& given, const std::vector<Symbol>& object,
                     const std::vector<Symbol>& program);

}  // namespace grader
