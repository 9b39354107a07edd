#pragma once

#include <memory>

#include "grader/edits/edit_space.hpp"

namespace grader {
struct Dialect;
class Tools;
}  // namespace grader

namespace grader::repair {

/// LanguageSupport::edit_space(), for C and C++. `units` names the files that no other includes.
/// The other arguments must outlive the result.
std::unique_ptr<EditSpace> gcc_edit_space(const FailingCode& code, std::vector<std::string> units,
                                          const Dialect& dialect, Tools& tools);

}  // namespace grader::repair
