#include "grader/cli/threshold.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/overrides.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

constexpr Points hundred{100 * 100L};

Points best_possible(const StudentResult& student) {
  if (student.score || student.status == Mark::Status::absent) {
    return student.score.value_or(Points{});
  }
  Points best = student.max;
  for (const PartResult& part : student.parts) {
    best.hundredths -= part.max.hundredths - part.score.value_or(part.max).hundredths;
  }
  return std::max(best, Points{});
}

}  // namespace

Points full_marks(const Assignment& assignment) {
  Fraction max;
  for (const Part& part : assignment.parts) {
    max = max + Fraction(part.points);
  }
  return max.nearest();
}

Option Threshold::option() {
  return {"--fail-under", &text_, "MARK",
          "Exit with 1 if a mark is under this many points, or this share, such as 80%"};
}

Fraction Threshold::least_of(Points max) const {
  const bool is_share = text_.ends_with('%');
  const std::string number(trim(text_.substr(0, text_.size() - (is_share ? 1 : 0))));
  try {
    const Fraction value(read_points(number, is_share ? hundred : max));
    return is_share ? value / Fraction(hundred) * Fraction(max) : value;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("--fail-under: {}; give points, or a share such as 80%", error.what()));
  }
}

void Threshold::validate(Points max) const {
  if (is_given()) {
    least_of(max);
  }
}

bool Threshold::fails(const StudentResult& student) const {
  return is_given() && student.status != Mark::Status::not_graded &&
         Fraction(best_possible(student)) < least_of(student.max);
}

Exit Threshold::enforce(const ClassResults& results) const {
  if (!is_given()) {
    return Exit::done;
  }
  std::fflush(stdout);
  Exit exit = Exit::done;
  for (const StudentResult& student : results.students) {
    if (student.status == Mark::Status::not_graded) {
      exit = Exit::fault;
    } else if (fails(student)) {
      exit = std::max(exit, Exit::found_failure);
      fmt::print(stderr, "{}\n",
                 say({"threshold.under", {{"student", student.label()}, {"mark", text_}}}));
    }
  }
  return exit;
}

}  // namespace grader::cli
