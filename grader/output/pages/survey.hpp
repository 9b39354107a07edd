#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "grader/output/pages/concerns.hpp"
#include "grader/output/pages/statistics.hpp"

namespace grader::pages {

/// A hash that is equal for students who failed in the same way, and 0 for a pass. It leaves out
/// times, line numbers in their files, and what they had printed before they were stopped.
std::uint64_t hash_of_failure(const CheckEvidence& check);

/// One way of failing a check, and the students who failed it that way.
struct SharedFailure {
  Students students;
  Verdict verdict = Verdict::wrong_answer;
  bool was_run = true;     ///< False if the code was missing, did not compile or was given up on.
  CheckEvidence example;   ///< The first student's failure.
  std::uint64_t hash = 0;  ///< Its hash_of_failure().
};

struct CheckSummary {
  std::size_t part = 0;
  std::string id;
  std::string file;
  StepQuote step;
  std::size_t given = 0;  ///< How many students have this check. Some languages may lack it.
  std::size_t run = 0;    ///< How many students' code ran the check.
  std::size_t passed = 0;
  Discrimination discrimination;    ///< Among the students whose code ran the check.
  std::vector<SharedFailure> ways;  ///< The commonest few. Code that ran comes before the rest.
  Students others;                  ///< Those who failed in none of `ways`.

  bool is_suspect = false;      ///< Most students failed as in ways[0], so the check may be wrong.
  bool echoes_another = false;  ///< An earlier check of the part is suspect for the same cause.
};

/// A group of students who all give the same wrong answers to a good share of the checks they fail.
struct Cluster {
  std::size_t part = 0;
  Students students;
  std::size_t checks = 0;
  CheckEvidence example;  ///< The first student's failure at the first of those checks.
};

/// Groups the students by mistake, given the checks of one part. Each `example` has only its id.
std::vector<Cluster> clusters_in(std::span<const CheckSummary> checks);

struct ClassFindings {
  std::vector<CheckSummary> checks;      ///< By part, the public ones first.
  std::vector<Cluster> clusters;         ///< A few of each part, largest first.
  std::vector<Cluster> counterexamples;  ///< Those whose smallest failing input is the `example`.
  std::vector<Concern> concerns;         ///< The review_queue().
};

/// Collects class-wide findings from each student's evidence. It keeps only a few bytes for each
/// answer, and finish() rereads the few answers that the report shows.
class Survey {
 public:
  explicit Survey(const ClassResults& results);

  /// Thread-safe. The order in which students are added does not affect the findings.
  void add(std::size_t student, const StudentEvidence& evidence);

  ClassFindings finish();

  /// One student's result at one check.
  struct StudentResponse {
    std::uint64_t failure;  ///< A hash of the failure, or 0 if the check passed.
    float rest;             ///< The share of the other checks' points that the student earned.
    std::uint32_t student;
    Verdict verdict;
    bool was_run;
  };
  struct Column {
    CheckSummary summary;
    std::vector<StudentResponse> entries;
  };

 private:
  using SortKey = std::tuple<std::size_t, bool, std::string, int, std::string>;

  const ClassResults& results_;
  std::vector<StudentConcerns> concerns_;
  std::mutex mutex_;
  std::map<SortKey, Column> columns_;
  std::map<std::pair<std::size_t, std::size_t>, Students> counterexamples_;  ///< By part and hash.
};

}  // namespace grader::pages
