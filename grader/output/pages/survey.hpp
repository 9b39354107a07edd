#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "grader/output/pages/statistics.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// Places in ClassResults::students, in order.
using Students = std::vector<std::size_t>;

/// One way of failing a check, and who failed it so.
struct Way {
  Students students;
  Verdict verdict = Verdict::wrong_answer;
  bool was_run = true;    ///< If not, their code was missing, did not compile or was given up on.
  CheckEvidence example;  ///< The first student's.
};

struct CheckSummary {
  std::size_t part = 0;
  std::string id;
  std::string file;
  StepQuote step;
  std::size_t given = 0;  ///< The students who have this check. It may not exist in every language.
  std::size_t run = 0;    ///< Of those, the ones whose code got to try it.
  std::size_t passed = 0;
  Discrimination discrimination;  ///< Among those who ran it.
  std::vector<Way> ways;          ///< The commonest few. Answers come before files that gave none.

  bool is_suspect = false;  ///< Most of the class failed in the first way: the test may be wrong.
  bool echoes_another = false;  ///< An earlier check of the part is suspect for the same cause.
};

/// Students who give the same wrong answers as each other, and as nobody else, to some checks.
struct Cluster {
  std::size_t part = 0;
  Students students;
  std::size_t checks = 0;
  CheckEvidence example;  ///< The first of them.
};

/// The students whose smallest counterexample for a part is the same, with the same answer.
struct SharedCounterexample {
  std::size_t part = 0;
  Students students;
};

/// What one student's checks show that their mark does not, in parts that have no override.
struct Incidents {
  std::vector<std::string> timed_out;  ///< Parts.
  std::vector<std::string> uninitialised;
  std::vector<std::pair<std::string, Message>> undecided_rules;
};

struct Findings {
  std::vector<CheckSummary> checks;  ///< By part, the public ones first.
  std::vector<Cluster> clusters;     ///< A few of each part, largest first.
  std::vector<SharedCounterexample> counterexamples;

  std::vector<Incidents> incidents;  ///< One for each student.
};

/// Gathers what a class's evidence says as a whole. It keeps a few bytes for each answer, and reads
/// again the few answers that will be shown.
class Survey {
 public:
  explicit Survey(const ClassResults& results);

  /// From any thread. The order makes no difference.
  void add(std::size_t student, const StudentEvidence& evidence);

  Findings finish();

  /// One student at one check.
  struct Entry {
    std::uint64_t failure;  ///< A hash of how it failed. 0 if it passed.
    float rest;             ///< The share of the other checks' points that they earned.
    std::uint32_t student;
    Verdict verdict;
    bool was_run;
  };
  struct Column {
    CheckSummary summary;
    std::vector<Entry> entries;
  };

 private:
  using Order = std::tuple<std::size_t, bool, std::string, int, std::string>;

  const ClassResults& results_;
  std::vector<Incidents> incidents_;
  std::mutex mutex_;
  std::map<Order, Column> columns_;
  std::map<std::pair<std::size_t, std::size_t>, Students> counterexamples_;  ///< By part and hash.
};

}  // namespace grader::pages
