#pragma once

#include <string>
#include <vector>

#include "grader/feedback/disclosure.hpp"
#include "grader/output/exports/export.hpp"

// One student's result as plain text, for the formats that students may read. It is made from what
// disclose() lets through, so of hidden checks it has only counts. All of it is printable.

namespace grader::exports {

enum class Standing { passed, failed, open };

struct PartAccount {
  const PartResult* result;
  std::string name;
  Standing standing = Standing::open;
  std::string summary;  ///< One line: the checks passed, and the verdict.
  std::string remarks;  ///< On the mark: failed hidden checks, groups, the teacher's word.

  // What holds whatever the hidden checks answered.
  std::string public_summary;  ///< Empty if the part has no public check.
  std::string failures;        ///< Empty if there are none.
  bool has_hidden = false;

  std::string file;  ///< The student's, as they named it. May be empty.
  int line = 0;      ///< In it, if a message points at one.

  std::string details() const;
};

struct StudentAccount {
  std::vector<PartAccount> parts;
  std::string no_mark;  ///< Why there is none. Empty if there is one.
  std::string notes;    ///< On their files, and on which checks ran.
};

/// Points into `student`.
StudentAccount account_of(const ClassResults& results, const StudentResult& student,
                          const Options& options);

/// Such as "1.5 / 3". Empty if there is no mark, or if the points are none for want of checks.
std::string mark_text(const std::optional<Points>& score, Points max, const Options& options);

std::string sign_of(Standing standing);

/// A line for each part, with its details under it, as for a terminal.
std::string show_account(const StudentAccount& account, const Options& options);

/// Whether there is no mark for a reason other than a part that is always marked by hand.
bool is_undecided(const ClassResults& results, const StudentResult& student);

/// A warning that names all such students, if there are any.
std::vector<Notice> undecided_students(const ClassResults& results, const Options& options);

}  // namespace grader::exports
