#pragma once

#include <cstddef>
#include <string>

#include "grader/store/class_results.hpp"

namespace grader::pages {

/// The sentence `key`, or `key`.one, with the blank {count}.
std::string counted(const std::string& key, std::size_t count);

/// The sentence `key`, with the blanks {some} and {all}.
std::string some_of(const std::string& key, std::size_t some, std::size_t all);

std::string words_for(Verdict verdict);
std::string words_for(Mark::Status status);

/// How a part went, as the style sheets name it: "full", "some", "none" or "open".
const char* standing_of(const PartResult& part);

}  // namespace grader::pages
