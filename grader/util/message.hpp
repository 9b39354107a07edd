#pragma once

#include <map>
#include <string>

namespace grader {

/// The key of a sentence in feedback/messages, and the values for that sentence's blanks.
struct Message {
  std::string key;
  std::map<std::string, std::string> blanks;

  bool operator==(const Message&) const = default;
};

}  // namespace grader
