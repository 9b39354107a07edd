#include "grader/judge/outcome.hpp"

#include <array>

namespace grader {

std::string name_of(Verdict verdict) {
  constexpr std::array names = {"passed",        "wrong_answer", "missing",      "compile_error",
                                "runtime_error", "time_limit",   "memory_limit", "output_limit",
                                "rule_broken",   "pending"};
  return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace grader
