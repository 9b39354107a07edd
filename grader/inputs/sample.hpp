#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/inputs/space.hpp"

namespace grader::inputs {

/// One input, or a piece of one. Copies share no mutable state.
struct Sample {
  const ValueSpace* shape = nullptr;
  steps::Value atom;          ///< The value, for a choice, a number or a text.
  std::vector<Sample> items;  ///< For an object: the constructor call, then the method calls.

  bool is_atom() const { return shape->is_atom(); }

  /// The number of characters, items, graph nodes or method calls.
  std::size_t length() const;
};

/// The order that the `sorted` limit requires.
bool precedes(const Sample& left, const Sample& right);

/// Converts to plain data. An iterator becomes a list, and a graph a dict of successor lists.
steps::Value value_of(const Sample& sample);

/// Writes the sample on one line, for messages. Different samples give different text.
std::string spell(const Sample& sample);

/// Wider domains that replace those of some shapes.
using WiderDomains = std::map<const ValueSpace*, Domain>;

/// Widens ranges, sizes, choices and alphabets to admit an input that the teacher wrote.
WiderDomains domains_admitting(const Sample& precedent);

/// Whether every piece of the sample is within its domain.
bool is_admissible(const Sample& sample, const WiderDomains& wider = {});

/// A precondition that a call does not meet.
struct Breach {
  const Condition* condition;
  std::string call;
  std::string error;  ///< What the precondition raised, if it did.
};

/// Finds the first precondition that a call in the sample breaks. `ValueSpace::guards` are not
/// checked.
std::optional<Breach> find_breach(const Sample& sample);

/// Splits a text into its characters.
std::vector<std::string> letters_of(std::string_view text);

}  // namespace grader::inputs
