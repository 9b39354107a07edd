#pragma once

#include "grader/edits/edit_space.hpp"

namespace grader::repair {

/// The corrections of a Python submission, the least rare first. A site's number is the offset of
/// its statement, times the number of files, plus the index of its file.
Corrections python_corrections(const FailingCode& failing);

}  // namespace grader::repair
