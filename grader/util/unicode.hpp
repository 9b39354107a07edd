#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

bool is_utf8(std::string_view bytes);

/// Converts a text file to UTF-8 with LF line ends. Understands UTF-16 and byte order marks. Valid
/// UTF-8 is never reinterpreted; other bytes are read as Windows-1252. Defined in decoding.cpp.
std::string decode_text(std::string_view bytes);

/// Turns any bytes into valid UTF-8 that is safe in a terminal or a log. Invalid bytes, and control
/// and formatting characters other than the newline, become escapes such as \x1b.
std::string printable(std::string_view bytes);

/// Like printable(), and escapes newlines too.
std::string printable_line(std::string_view bytes);

/// Cuts a text longer than `max_bytes` between two characters, and then adds an ellipsis.
std::string abbreviate(std::string_view text, std::size_t max_bytes);

/// The last offset at or before `offset` where a character starts.
std::size_t character_start(std::string_view text, std::size_t offset);

/// The kinds of difference between texts that normalised() can remove.
enum class Disregard { composition, width, letter_case, accents, case_and_accents, typography };

/// Maps texts that differ only in that `way` to one text. `width` also makes special spaces plain.
/// `typography` covers all the others, and also invisible characters and kinds of dash or quote.
std::string normalised(std::string_view text, Disregard way);

/// Returns the text, normalised for width, without its spaces, tabs and line ends.
std::string without_space(std::string_view text);

/// The number of terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace grader
