#pragma once

#include <string>
#include <vector>

#include "grader/util/message.hpp"

namespace grader {

/// The codes of the folders in messages/.
std::vector<std::string> languages();

/// Chooses the language of all that is said from now on, before any other thread starts. An empty
/// code means the locale's, read from the environment alone, or else English. Throws InputError for
/// any other that has no catalogue.
void set_language(const std::string& code);

const std::string& language();

/// A message in words. What fills the blanks may come from a student, so it is made printable and
/// is never read as a pattern.
std::string say(const Message& message);

}  // namespace grader
