#pragma once

#include <string>
#include <string_view>

#include "grader/util/hash.hpp"

// The first line of a starter file ends with a digest of the other lines. So an untouched starter
// is recognised whichever version of the grader wrote it, and in whichever language.

namespace grader {

/// Returns the digest of `rest` that ends the first line. Ignores white space and non-ASCII bytes.
inline std::string starter_seal(std::string_view rest) {
  std::string letters(rest);
  std::erase_if(letters, [](unsigned char byte) { return byte <= ' ' || byte > '~'; });
  return "(starter " + sha256(letters).substr(0, 8) + ")";
}

inline bool is_untouched_starter(std::string_view text) {
  const auto end = text.find('\n');
  return end != std::string_view::npos &&
         text.substr(0, end).find(starter_seal(text.substr(end))) != std::string_view::npos;
}

}  // namespace grader
