#pragma once

#include <functional>
#include <stdexcept>

#include "grader/assignment/assignment.hpp"
#include "grader/steps/value_json.hpp"

// Helpers shared by the code that reads replies from executables and from Python.

namespace grader {

class MalformedReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Parses a line of JSON and passes it to `read`. Throws MalformedReply if the line is invalid or
/// nested too deeply, or if `read` finds a field missing or of the wrong type.
void read_line(std::string_view line, const std::function<void(const nlohmann::json&)>& read);

/// Returns a text field, cut to the length that a report can show. Empty if the key is absent.
std::string short_text(const nlohmann::json& message, const char* key);

std::uint64_t whole_number(const nlohmann::json& number, std::uint64_t most = UINT64_MAX);

std::vector<Answer::Change> changes_in(const nlohmann::json& message,
                                       const steps::DecodeHook& handles);

}  // namespace grader
