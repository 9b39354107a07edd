#pragma once

#include <vector>

#include "grader/tools/generate/reference_oracle.hpp"

namespace grader::generate {

using Scripts = std::vector<inputs::Script>;

/// A part's inputs with their answers: the edge cases, and then others from small to large. Those
/// are picked from many more, so that the answers vary.
Scripts select(const inputs::Space& space, ReferenceOracle& oracle);

}  // namespace grader::generate
