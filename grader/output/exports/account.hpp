#pragma once

#include <string>
#include <vector>

#include "grader/feedback/disclosure.hpp"
#include "grader/output/exports/export.hpp"

// One student's result as printable plain text, for the formats that students may read. It is made
// from what disclose() returns, so hidden checks appear only as counts.

namespace grader::exports {

struct PartAccount {
  PartResult result;
  std::string name;
  std::string summary;  ///< One line: the checks passed, and the verdict.
  std::string
      remarks;  ///< Rules broken in hidden checks, failed groups, and the teacher's decisions.

  // These three fields do not depend on the results of hidden checks.
  std::string public_summary;  ///< Empty if the part has no public check.
  std::string failures;        ///< Empty if there are no failures to show.
  bool has_hidden = false;

  std::string file;  ///< The student's file, as they named it. May be empty.
  int line = 0;      ///< The line of `file` that a message points at, or 0.

  bool has_failed() const { return result.score && !result.has_full_marks(); }
  std::string sign() const { return !result.score ? "?" : has_failed() ? "✗" : "✓"; }
  std::string details() const;
};

struct StudentAccount {
  std::vector<PartAccount> parts;
  std::string no_mark;  ///< Why the student has no mark. Otherwise empty.
  std::string notes;    ///< On changes to the total, the student's files, and which checks ran.
};

StudentAccount account_of(const ClassResults& results, const StudentResult& whole,
                          const Options& options);

/// A part's rubric items, and then its line comments.
std::vector<Message> rubric_remarks(const PartResult& part);

/// Formats a mark, such as "1.5 / 3". Empty if there is no score, or only public checks ran.
std::string mark_text(const std::optional<Points>& score, Points max, const Options& options);

/// A line for each part, with its details under it, as for a terminal.
std::string show_account(const StudentAccount& account, const Options& options);

/// Whether a student who is not absent lacks the mark of a part that the tests should decide.
bool is_undecided(const ClassResults& results, const StudentResult& student);

/// Lists under `label` each of the student's doubts that needs a decision in the marking page.
void list_open_decisions(const StudentResult& student, const std::string& label, Notice& notice);

/// A warning that names the undecided students. Empty if there are none, or in a self-check.
std::vector<Notice> undecided_students(const ClassResults& results, const Options& options);

}  // namespace grader::exports
