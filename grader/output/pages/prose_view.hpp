#pragma once

#include <string_view>
#include <vector>

#include "grader/output/pages/view.hpp"
#include "grader/util/message.hpp"

namespace grader::pages {

/// For prose.mustache: a message's text, with the lines that quote code set apart. A line that is
/// only a caret becomes a mark in the code above it, which stays in place when that line wraps.
View prose_view(std::string_view text);

View::List prose_views(const std::vector<Message>& messages);

}  // namespace grader::pages
