#include "grader/outcome/outcome.hpp"

#include <algorithm>
#include <array>

namespace grader {

std::string name_of(Verdict verdict) {
  constexpr std::array names = {"passed",        "wrong_answer", "missing",      "compile_error",
                                "runtime_error", "time_limit",   "memory_limit", "output_limit",
                                "rule_broken",   "pending"};
  return names.at(static_cast<std::size_t>(verdict));
}

bool is_overrun(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::memory_limit ||
         verdict == Verdict::output_limit;
}

PartOutcomes& SubmissionOutcomes::of(const Part& part) {
  return *std::ranges::find(parts, &part, &PartOutcomes::part);
}

}  // namespace grader
