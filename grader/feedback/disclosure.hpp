#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "grader/feedback/evidence.hpp"

// All that a student's page knows of their evidence has been through disclose(), which copies what
// may be shown. So a field that StudentEvidence gains stays off the page until it is added here.

namespace grader {

struct CheckCount {
  std::size_t passed = 0;
  std::size_t checks = 0;
};

struct DisclosedPart {
  CheckCount open;
  CheckCount hidden;
  std::size_t passed_in_vain = 0;       ///< Those of a group in which another failed.
  std::vector<Message> problems;        ///< What kept checks from running, each once.
  std::vector<CheckEvidence> failures;  ///< Of the checks that ran.
  std::vector<Message> broken_rules;    ///< But for the next.
  std::vector<Message> rules_broken_in_hidden_checks;
  std::optional<Message> weighting;
  std::optional<CheckEvidence> smallest;
};

struct Disclosed {
  bool shows_hidden = false;
  std::vector<DisclosedPart> parts;
  std::vector<CheckEvidence> failed_examples;
  std::vector<Message> notes;
  std::vector<SourceFile> sources;  ///< Each once, though several exercises may share it.
};

/// What a student may read. Never a path of the teacher's machine, nor a question that is put to
/// the teacher. Without `show_hidden`, nothing of the hidden checks but counts.
Disclosed disclose(const StudentEvidence& evidence, bool show_hidden);

/// With each absolute path cut down to its last name.
std::string without_folders(std::string_view text);

}  // namespace grader
