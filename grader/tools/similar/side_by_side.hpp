#pragma once

#include "grader/output/pages/view.hpp"
#include "grader/tools/similar/index.hpp"

namespace grader::similar {

/// Two works' lines in rows of two cells, with their shared passages marked and numbered. A new row
/// starts at each shared line that can stand beside its counterpart, and the functions of
/// `b` follow the order of those of `a`.
pages::View side_by_side(const Work& a, const Work& b, const FingerprintIndex& index);

}  // namespace grader::similar
