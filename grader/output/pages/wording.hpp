#pragma once

#include <cstddef>
#include <string>

#include "grader/store/class_results.hpp"

namespace grader::pages {

/// Formats the message `key` with the blank {count}. Uses `key`.one if the count is 1.
std::string counted(const std::string& key, std::size_t count);

/// Formats the message `key` with the blanks {some} and {all}.
std::string some_of(const std::string& key, std::size_t some, std::size_t all);

std::string words_for(Verdict verdict);
std::string words_for(Mark::Status status);

/// How a part went, as the style sheets name it: "full", "some", "none" or "open".
const char* standing_of(const PartResult& part);

}  // namespace grader::pages
