#pragma once

#include <set>
#include <string>
#include <string_view>

namespace grader {

// The lean library is <bits/stdc++.h> without threads, regular expressions, the file system and a
// few more. Students seldom use those, and they take half of each build that has them precompiled.

/// Directives that make <bits/stdc++.h> pass over those headers.
std::string lean_library_guards();

/// The macros in a text that was preprocessed with -dD, and the words that stand directly in `std`
/// or in the global namespace. Those include all that it declares there, but for enumerators.
std::set<std::string> outer_names(std::string_view preprocessed);

/// The words of a source file, those in its directives too.
std::set<std::string> words_in(std::string_view source);

}  // namespace grader
