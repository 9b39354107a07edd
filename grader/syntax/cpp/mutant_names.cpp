#include <array>

#include "grader/lang/mutant.hpp"
#include "grader/syntax/cpp/tokens.hpp"

namespace grader::audit {

std::string name_of(Edit::Kind kind) {
  constexpr std::array names = {"comparison", "bound",    "arithmetic", "logic", "constant",
                                "opposite",   "negation", "statement",  "branch"};
  return names.at(static_cast<std::size_t>(kind));
}

bool MutantSignature::matches(const MutantSignature& other) const {
  return file == other.file && definition == other.definition && nth == other.nth &&
         words_of(from) == words_of(other.from) && words_of(to) == words_of(other.to);
}

}  // namespace grader::audit
