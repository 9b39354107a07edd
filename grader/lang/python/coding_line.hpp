#pragma once

#include "grader/intake/source_text.hpp"

namespace grader::intake {

/// Decodes non-UTF-8 bytes as their `# coding:` line says, and rewrites that line to say UTF-8.
void obey_coding_line(const std::string& bytes, SourceText& source);

}  // namespace grader::intake
