#pragma once

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

// Readers for the fields that occur both in assignment.json and in case files.

namespace grader {

void require_known_format(const JsonView& file);

Decimal read_decimal(const JsonView& number, double least, double most);

steps::Value read_value(const JsonView& field);

/// Returns `limits`, with each limit that the field names replaced by the field's value.
RunLimits read_limits(const JsonView& field, RunLimits limits);

/// Reads a string that must be the name of one of `known`, such as a part.
template <class Named>
const Named& read_name_of(const JsonView& field, const std::vector<Named>& known,
                          const std::string& noun) {
  const std::string name = field.text();
  std::vector<std::string> names;
  for (const auto& candidate : known) {
    if (candidate.name == name) {
      return candidate;
    }
    names.push_back(candidate.name);
  }
  field.fail("the assignment has no " + noun + " \"" + name + "\"" + suggestion(name, names));
}

}  // namespace grader
