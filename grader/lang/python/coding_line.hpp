#pragma once

#include "grader/intake/source_text.hpp"

namespace grader::intake {

/// Reads bytes that are not UTF-8 as a `# coding:` line says, and makes that line say UTF-8.
void obey_coding_line(const std::string& bytes, SourceText& source);

}  // namespace grader::intake
