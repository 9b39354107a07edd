#pragma once

#include <memory>

#include "grader/edits/edit_space.hpp"

namespace grader::repair {

/// LanguageSupport::edit_space(), for Python. `code` must outlive the result.
std::unique_ptr<EditSpace> python_edit_space(const FailingCode& code);

}  // namespace grader::repair
