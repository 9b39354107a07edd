#pragma once

#include <vector>

#include "grader/tools/generate/reference_oracle.hpp"

namespace grader::generate {

using Scripts = std::vector<inputs::Script>;

/// Returns a part's inputs with their answers: the edge cases, then others from small to large. The
/// others are picked from many more candidates, so that the answers vary.
Scripts select(const inputs::Space& space, ReferenceOracle& oracle);

}  // namespace grader::generate
