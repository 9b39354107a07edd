#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

// The model of a part's `generate` field, which docs/reference/generating.md describes.

namespace grader {

/// A closed interval: it includes both ends.
template <class T>
struct Interval {
  T low;
  T high;

  bool contains(T value) const { return low <= value && value <= high; }
};

/// The teacher's limits on the values of a type. Limits left out are inferred from the examples.
struct Domain {
  std::optional<Interval<double>> range;
  std::optional<Interval<std::size_t>> size;
  steps::Values choices;
  std::string alphabet;
  std::vector<Domain> items;  ///< One for each of the type's item types, or empty.
  std::string same_length;    ///< Names the parameter whose length this one must have.
  bool distinct = false;
  bool sorted = false;
  bool rectangular = false;
  bool acyclic = false;
  std::set<std::string> stated;  ///< The keys that the teacher wrote, even as `false`.
};

/// A precondition or a property.
struct Condition {
  std::string source;
  std::string only;             ///< If not empty, the only function or method it applies to.
  std::set<std::string> names;  ///< The variables that it uses.
  steps::Code code;             ///< Evaluates the condition and shows True or False.
  JsonView field;               ///< Where it was written, for error messages.

  /// Whether the condition applies to that signature, which must supply every name that it uses.
  bool is_about(const Declaration& declared) const;
};

/// The variable names that a property uses for the result, and for an argument before the call.
inline constexpr const char* result_name = "result";
std::string old_name(const std::string& parameter);

struct Recipe {
  bool is_wanted = true;  ///< False turns off the part's generated checks and counterexamples.
  std::uint64_t seed = 1;
  std::size_t count = 24;
  std::map<std::string, Domain> inputs;
  std::vector<Condition> preconditions;
  std::vector<Condition> properties;

  /// A parameter's domain, from the most specific name in `inputs`: `C.m.x`, `m.x` or `x`.
  Domain domain_of(const Declaration& declared, const std::string& parameter) const;
};

/// The keys of `inputs` that can refer to a parameter, the most specific first.
std::vector<std::string> input_names(const Declaration& declared, const std::string& parameter);

/// Whether the type is `DiGraph`, the class that stands for networkx's directed graphs.
bool is_graph(const Type& type);

/// The classes, other than the part's own, that are needed to build the arguments of its calls.
std::set<std::string> classes_in_arguments(const Part& part, const Exercise& exercise);

/// Converts plain data to `type`, or returns nothing. A list can become a tuple or a set.
std::optional<steps::Value> as_type(const steps::Value& value, const Type& type);

}  // namespace grader
