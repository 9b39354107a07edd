#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "grader/feedback/evidence.hpp"

namespace grader {

enum class Audience {
  student,  ///< Sees only how many hidden checks passed, and the kinds of their failures.
  student_with_hidden,  ///< Sees the hidden checks too.
  teacher               ///< Sees everything that it is given.
};

inline Audience student_audience(bool sees_hidden) {
  return sees_hidden ? Audience::student_with_hidden : Audience::student;
}

struct CheckCount {
  std::size_t passed = 0;
  std::size_t checks = 0;
  std::size_t pending = 0;
};

struct DisclosedPart {
  CheckCount open;  ///< The public checks.
  CheckCount hidden;
  std::vector<Message> voided_groups;    ///< Which failures made those checks count for nothing.
  std::vector<Message> hidden_failures;  ///< How many withheld checks failed in each way.
  std::vector<Message> problems;  ///< Why checks did not run, each reason once. Only for a student.
  std::vector<CheckEvidence> failures;  ///< For a student, only the failed checks that ran.
  std::vector<Message> broken_rules;    ///< For a teacher, also the rules that are undecided.
  std::vector<Message> rules_broken_in_hidden_checks;  ///< These are not in `broken_rules`.
  std::optional<Message> weighting;
  std::optional<CheckEvidence> smallest;
};

struct Disclosed {
  std::vector<DisclosedPart> parts;
  std::vector<CheckEvidence> failed_examples;
  std::vector<Message> notes;
  std::vector<SourceFile> sources;  ///< A file that several exercises share is listed once.
};

/// Returns what an audience may read. A student never sees the teacher's folders, or a question for
/// the teacher. Fields are copied one by one, so a new field is secret until it is added here.
Disclosed disclose(const StudentEvidence& evidence, Audience audience);

/// The names of the parts that an audience may know of.
std::vector<std::string> disclosed_part_names(const Assignment& assignment, Audience audience);

/// What a student reads in place of a part's name, if that is secret from them. `index` is the
/// part's position in the assignment.
std::optional<Message> alias_of_part(bool has_secret_name, std::size_t index, Audience audience);

/// Removes the parts whose very names a student may not see, from a run of the public checks.
void withhold_secret_parts(SubmissionOutcomes& outcomes);

/// The evidence that `check` may show, in its text and in its JSON. A run of the public checks
/// still includes the hidden steps that they need, and these are withheld as disclose() does it.
StudentEvidence self_check_evidence(const SubmissionOutcomes& outcomes,
                                    const Assignment* assignment, bool public_only);

/// Shortens each absolute path in a text to its last name: /home/a/b.py becomes …/b.py.
std::string without_folders(std::string_view text);

}  // namespace grader
