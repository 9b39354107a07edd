#pragma once

#include <functional>
#include <stdexcept>

#include "grader/assignment/assignment.hpp"
#include "grader/steps/value_json.hpp"

// What the readers of an executable's replies and of Python's have in common.

namespace grader {

class MalformedReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Parses a line, having bounded its depth. Whatever `read` finds missing or of the wrong type is
/// thrown as a MalformedReply.
void read_line(std::string_view line, const std::function<void(const nlohmann::json&)>& read);

/// Empty if the key is absent, and cut to what a report can show.
std::string short_text(const nlohmann::json& message, const char* key);

std::uint64_t whole_number(const nlohmann::json& number, std::uint64_t most = UINT64_MAX);

std::vector<Answer::Change> changes_in(const nlohmann::json& message,
                                       const steps::DecodeHook& handles);

}  // namespace grader
