#pragma once

#include <string>

#include "grader/util/message.hpp"

namespace grader {

/// A message in words, from messages/en/. What fills the blanks may come from a student, so it
/// is made printable and is never read as a pattern.
std::string say(const Message& message);

}  // namespace grader
