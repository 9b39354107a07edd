#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// A span of output that does not have to match the expected output letter for letter.
struct LenientSpan {
  enum class Kind : std::uint8_t {
    literal,  ///< A number, or a set or dict of plain data, as repr() spells it.
    ordered,  ///< The same, where the order of a dict is part of the answer.
    foreign,  ///< Text that the student's code wrote.
  };
  Kind kind;
  std::size_t begin;
  std::size_t end;
};

struct Spelling {
  std::string text;
  std::vector<LenientSpan> marks;
};

/// Like repr() and str(), but also return the lenient spans of the text.
Spelling spell_repr(const Value& value);
Spelling spell_str(const Value& value);

}  // namespace grader::steps
