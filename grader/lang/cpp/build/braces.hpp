#pragma once

#include <optional>
#include <string_view>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader {

inline constexpr std::string_view unclosed_brace = "this opening brace is never closed";
inline constexpr std::string_view unopened_brace = "this closing brace was never opened";

/// The brace that has no partner in an item, as its indentation suggests, with one of those
/// messages. The compiler only notices further on, and then speaks of something else.
std::optional<Diagnostic> find_lone_brace(const SourceFile& file, const Item& item);

}  // namespace grader
