#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// Splits the text at each separator. Empty pieces are kept, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines of a text, without their line ends.
std::vector<std::string_view> lines_of(std::string_view text);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// Returns the text without the ASCII white space at either end.
std::string_view trim(std::string_view text);

/// Whether the byte can be part of a name in C++ or Python.
bool is_name_letter(char byte);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
std::optional<std::string> closest(std::string_view word,
                                   const std::vector<std::string>& candidates);

/// The text in single quotes, which a POSIX shell reads as one word with nothing expanded.
std::string shell_quoted(std::string_view text);

}  // namespace grader
