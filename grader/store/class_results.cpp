#include "grader/store/class_results.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

std::string PartResult::name_for_students() const {
  return alias ? say(*alias) : name;
}

std::string StudentIdentity::label() const {
  return printable_line(name.empty() || name == id ? id : id + " (" + name + ")");
}

std::optional<Points> StudentResult::out_of(Points scale) const {
  if (!score || scale == max || possible == Fraction()) {
    return score;
  }
  return rounded(earned / possible * Fraction(scale), Fraction(scale));
}

}  // namespace grader
