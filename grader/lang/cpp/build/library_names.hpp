#pragma once

#include <optional>
#include <string_view>

namespace grader {

/// The header of a name in `std` that beginners use, given the token that follows it: `count(` is
/// the library's, while `count +` is a variable that was never declared. GCC knows few of these,
/// and for `string` suggests `stdin`.
std::optional<std::string_view> header_of(std::string_view name, std::string_view next);

}  // namespace grader
