#pragma once

#include <set>
#include <string>
#include <string_view>

namespace grader {

// GCC instantiates in every build the templates that a precompiled header's own functions use. A
// lean library lacks the worst of those that students seldom need: the special functions of
// mathematics, and in <bits/stdc++.h> also threads, regular expressions, the file system and a few
// more. It is only ever a first try: see Shortcut::fuller.

inline constexpr std::string_view whole_library = "<bits/stdc++.h>";

/// Directives that make a header, such as `<random>`, pass over those.
std::string lean_guards(std::string_view library);

/// The macros and the words in a text that was preprocessed with -dD.
std::set<std::string> all_names(std::string_view preprocessed);

/// Its macros, and the words that stand directly in `std` or in the global namespace. Those include
/// all that it declares there, but for enumerators.
std::set<std::string> outer_names(std::string_view preprocessed);

/// The words of a source file, those in its directives too, but for the members that it selects.
std::set<std::string> words_in(std::string_view source);

}  // namespace grader
