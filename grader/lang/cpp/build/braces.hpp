#pragma once

#include <optional>
#include <string_view>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader {

inline constexpr std::string_view unclosed_brace = "this opening brace is never closed";
inline constexpr std::string_view unopened_brace = "this closing brace was never opened";

/// Finds an item's unmatched brace from the indentation, and reports it with one of the messages
/// above. The compiler notices such a brace only further on, and then reports a different error.
std::optional<Diagnostic> find_lone_brace(const SourceFile& file, const Item& item);

}  // namespace grader
