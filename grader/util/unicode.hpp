#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

bool is_utf8(std::string_view bytes);

/// The number of bytes before the first one that is not part of valid UTF-8.
std::size_t valid_utf8_size(std::string_view bytes);

/// Converts a text file to UTF-8 with LF line ends. Understands UTF-16 and byte order marks. Valid
/// UTF-8 is never reinterpreted; other bytes are read as Windows-1252. Defined in decoding.cpp.
std::string decode_text(std::string_view bytes);

/// Any bytes as valid UTF-8 that is safe in a terminal or a log. Stray bytes, and control and
/// formatting characters other than the newline, become escapes such as \x1b.
std::string printable(std::string_view bytes);

/// Like printable(), and escapes newlines too.
std::string printable_line(std::string_view bytes);

/// At most `max_bytes` from the start, cut between characters and then marked with an ellipsis.
std::string abbreviate(std::string_view text, std::size_t max_bytes);

/// The last offset at or before `offset` where a character starts.
std::size_t character_start(std::string_view text, std::size_t offset);

/// Ways in which two texts may differ and still be taken for the same.
enum class Disregard { composition, width, letter_case, accents, case_and_accents };

/// The same for texts that differ only in that way. `width` makes every kind of space a plain one.
std::string normalised(std::string_view text, Disregard way);

/// Without white space of any kind.
std::string without_space(std::string_view text);

/// The terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace grader
