#pragma once

#include <optional>
#include <string_view>

#include "grader/util/message.hpp"

namespace grader {

/// Says how an answer differs from the expected one, if it differs in one small way: white space,
/// case, accents, quotes, brackets or order.
std::optional<Message> near_miss(std::string_view want, std::string_view got);

}  // namespace grader
