#pragma once

#include <string>

#include "grader/judge/outcome.hpp"

namespace grader {

/// A message in words, from messages/en.json. What fills the blanks may come from a student, so it
/// is made printable and is never read as a pattern.
std::string say(const Message& message);

}  // namespace grader
