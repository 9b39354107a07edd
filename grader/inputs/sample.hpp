#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/inputs/space.hpp"

namespace grader::inputs {

/// One input, or a piece of one. Copies share nothing that can change.
struct Sample {
  const Shape* shape = nullptr;
  steps::Value atom;          ///< Of a choice, a number or a text.
  std::vector<Sample> items;  ///< An object's are its constructor's call and then its methods'.

  bool is_atom() const { return shape->is_atom(); }

  /// In characters, items, nodes or calls to methods.
  std::size_t length() const;
};

/// The order of `sorted`.
bool precedes(const Sample& left, const Sample& right);

/// As plain data. An iterator is a list, and a graph a dict of each node's successors.
steps::Value value_of(const Sample& sample);

/// On one line, for messages, and different for different samples.
std::string spell(const Sample& sample);

/// Domains that take the place of some shapes' own.
using Leeway = std::map<const Shape*, Domain>;

/// Ranges, sizes, choices and alphabets, stretched to take in an input that the teacher wrote.
Leeway leeway_for(const Sample& precedent);

/// Whether it is within all of its domains.
bool is_admissible(const Sample& sample, const Leeway& leeway = {});

/// A precondition that a call does not meet.
struct Breach {
  const Condition* condition;
  std::string call;
  std::string error;  ///< What the precondition raised, if it did.
};

/// The first among the calls that make up a sample. Guards are not looked at.
std::optional<Breach> find_breach(const Sample& sample);

/// The characters of a text.
std::vector<std::string> letters_of(std::string_view text);

}  // namespace grader::inputs
