#pragma once

#include <optional>
#include <string_view>

namespace grader {

/// The header for a name in `std` that beginners use. `next` is the token after it: `count(` is the
/// library's, while `count +` is an undeclared variable. GCC's own hints cover few of these names,
/// and for `string` it suggests `stdin`.
std::optional<std::string_view> header_of(std::string_view name, std::string_view next);

}  // namespace grader
