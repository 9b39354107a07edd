#pragma once

#include <string>
#include <vector>

#include "grader/util/message.hpp"

namespace grader {

/// Returns the language codes, such as "en", that have a folder in messages/.
std::vector<std::string> languages();

/// Sets the language of all messages. Call it before any other thread starts. An empty code means
/// the language that the locale's environment variables name, or else English. Throws InputError
/// if a code is given and has no catalogue.
void set_language(const std::string& code);

const std::string& language();

/// Returns a message's text in the current language. The values for its blanks may come from a
/// student, so they are made printable and are never read as a format string. If the blank
/// {count} is 1, the text is that of the key with ".one" added, where there is such a key.
std::string say(const Message& message);

/// The text of each message.
std::vector<std::string> sentences(const std::vector<Message>& messages);

/// The text of each message, as wrapped() lays it out.
std::string say_wrapped(const std::vector<Message>& messages, std::size_t indent);

/// The message whose only blank is {count}.
inline Message counted(const std::string& key, std::size_t count) {
  return {key, {{"count", std::to_string(count)}}};
}

}  // namespace grader
