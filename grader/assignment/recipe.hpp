#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

// A part's `generate`, as docs/reference/generating.md describes it.

namespace grader {

/// Both ends belong to it.
template <class T>
struct Interval {
  T low;
  T high;

  bool contains(T value) const { return low <= value && value <= high; }
};

/// How the teacher narrows the values of a type. What is left out follows the examples.
struct Domain {
  std::optional<Interval<double>> range;
  std::optional<Interval<std::size_t>> size;
  steps::Values choices;
  std::string alphabet;
  std::vector<Domain> items;  ///< One for each of the type's own, or none.
  std::string same_length;    ///< Another parameter of the same call.
  bool distinct = false;
  bool sorted = false;
  bool rectangular = false;
  bool acyclic = false;
  std::set<std::string> stated;  ///< The keys that the teacher wrote, even as `false`.
};

/// A precondition or a property.
struct Condition {
  std::string source;
  std::string only;             ///< The function or method that it is for, if it names one.
  std::set<std::string> names;  ///< The variables that it uses.
  steps::Code code;             ///< Shows True or False.
  JsonView field;               ///< For errors.

  /// Whether it is about calls with that signature: they must have all that it names.
  bool is_about(const Declaration& declared) const;
};

/// The names by which a property knows a call's result, and an argument as it was before.
inline constexpr const char* result_name = "result";
std::string old_name(const std::string& parameter);

struct Recipe {
  bool is_wanted = true;  ///< False if the part is to have no generated checks or counterexamples.
  std::uint64_t seed = 1;
  std::size_t count = 24;
  std::map<std::string, Domain> inputs;
  std::vector<Condition> preconditions;
  std::vector<Condition> properties;

  /// That of the most specific name in `inputs`: `C.m.x`, `m.x` or `x`.
  Domain domain_of(const Declaration& declared, const std::string& parameter) const;
};

/// The names in `inputs` that a parameter answers to, the most specific first.
std::vector<std::string> input_names(const Declaration& declared, const std::string& parameter);

/// Whether it is the class that stands for networkx's directed graphs.
bool is_graph(const Type& type);

/// The classes, other than the part's own, that the arguments of its calls may be made of.
std::set<std::string> classes_in_arguments(const Part& part, const Exercise& exercise);

/// Plain data as a value of that type, if it can be one. A list may stand for a tuple or a set.
std::optional<steps::Value> as_type(const steps::Value& value, const Type& type);

}  // namespace grader
