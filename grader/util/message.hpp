#pragma once

#include <map>
#include <string>

namespace grader {

/// A sentence of the catalogue in feedback/messages, and what goes in its blanks.
struct Message {
  std::string key;
  std::map<std::string, std::string> blanks;

  bool operator==(const Message&) const = default;
};

}  // namespace grader
