#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/run/reply_fields.hpp"
#include "grader/steps/value_json.hpp"

namespace grader {

/// The lines that an executable may send; see docs/reference/protocol.md.
namespace reply {

struct Hello {};

struct Returned {
  Answer answer;
  bool aliases_argument = false;
  bool uses_float = false;
};

/// An iterator has no more items.
struct Done {};

struct Threw {
  std::string type;
  std::vector<std::string> bases;  ///< The classes that it derives from.
  std::string message;
  std::vector<Answer::Change> changed;
};

struct Unavailable {
  enum class Why { missing, signature, broken, mismatch };
  Why why;
  Diagnostic where;
};

struct Pull {
  std::uint64_t input;
};

struct Event {
  std::string name;
  std::uint64_t address = 0;
};

}  // namespace reply

using Reply = std::variant<reply::Hello, reply::Returned, reply::Done, reply::Threw,
                           reply::Unavailable, reply::Pull, reply::Event>;

/// Parses a line in which the student's code may have chosen every byte. The sandbox limits its
/// length, and this function its depth. Throws only MalformedReply or steps::Exhausted.
Reply parse_reply(std::string_view line, const steps::DecodeHook& handles);

}  // namespace grader
