#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// A stretch of text that an expected output need not repeat letter for letter.
struct Mark {
  enum class Kind {
    literal,  ///< A number, or a set or dict of plain data, spelled by us.
    foreign,  ///< What the student's code wrote.
  };
  Kind kind;
  std::size_t begin;
  std::size_t end;
};

struct Spelling {
  std::string text;
  std::vector<Mark> marks;
};

/// repr() and str(), with their marks.
Spelling spell_repr(const Value& value);
Spelling spell_str(const Value& value);

}  // namespace grader::steps
