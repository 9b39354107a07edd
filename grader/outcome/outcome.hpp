#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/outcome/cause.hpp"
#include "grader/util/message.hpp"

// What happened when the checks ran, before points are given. These types point into the
// Assignment, which must outlive them.

namespace grader {

enum class Verdict {
  passed,
  wrong_answer,
  missing,
  compile_error,
  runtime_error,
  time_limit,
  memory_limit,
  output_limit,
  rule_broken,
  pending
};

/// The verdict's name in results.json.
std::string name_of(Verdict verdict);

/// Whether the verdict means that a time, memory or output limit was exceeded.
bool is_overrun(Verdict verdict);

/// A failure of a student's code. The judge throws it to end a step, and catches it for that step.
struct Failure {
  Verdict verdict;
  Message message;
};

/// What happened when one step ran.
struct Attempt {
  const Step* step = nullptr;
  Verdict verdict = Verdict::passed;
  std::string got;    ///< The step's output, cut short if very long. May hold any bytes.
  std::string shown;  ///< The displayed values in `got`, without what the code printed.

  /// The two sides of the comparison, if the step displays one.
  struct Sides {
    std::string left;
    std::string op;
    std::string right;
  };
  std::optional<Sides> sides;

  std::optional<Message> stopped;  ///< Why the step did not run to its end.
  std::string standard_error;
  bool read_input = false;
  std::vector<Message> hints;  ///< Causes that the evidence proves. They never affect a mark.

  std::optional<Message> sanitizer_finding;  ///< Set only if the step ran in a strict build.

  // Only for a test of a whole program, whose files may be too large to show in full.
  std::string input;              ///< The start of the input.
  std::string expected;           ///< The answer, cut like `got` around the first difference.
  std::optional<Message> remark;  ///< Where that difference is, or what the validator said.

  Cause cause() const { return cause_of(stopped); }

  void stop(const Failure& failure) {
    verdict = failure.verdict;
    stopped = failure.message;
  }
};

/// What happened at one check.
struct Outcome {
  const Case* where;
  const Step* check;
  Attempt attempt;  ///< The check's own attempt, or that of a failed step whose result it needs.

  Verdict verdict() const { return attempt.verdict; }
};

/// A rule that was broken, or that could not be decided.
struct Finding {
  const Rule* rule;
  Verdict verdict;
  Message message;
  std::size_t checks_before;  ///< How many of the part's checks ran before the evidence was seen.
};

/// A small input on which a submission and the reference differ, as doctest examples.
struct Counterexample {
  struct Example {
    std::string source;
    std::string want;  ///< What the reference prints.
  };
  std::vector<Example> examples;  ///< Never empty. The last is the one that fails.
  std::string got;
  std::optional<Message> stopped;    ///< Why the last example did not run to its end.
  std::vector<std::string> imports;  ///< What a doctest needs before the examples.
  bool may_be_forbidden = false;     ///< The teacher has not said which inputs the part must take.
};

/// The steps that passed although, or because, the part's code printed something.
struct Printing {
  std::set<const Step*> as_answer;  ///< The code printed all the expected output, returning none.
  std::set<const Step*> ignored;    ///< The step passed once the code's printing was left out.
};

struct PartOutcomes {
  const Part* part;
  std::vector<Outcome> checks;
  std::vector<Finding> findings;
  std::optional<Counterexample> smallest;  ///< Shrunk from a failed hidden check. Affects no mark.
  Printing printing;
  bool hit_limit = false;  ///< A step of a compiled program hit a limit. It need not be a check.
};

struct ExerciseOutcome {
  const Exercise* exercise;
  std::string file;  ///< The name of the graded file. Empty if there was none.
  std::string sha256;
  std::optional<Language> language;
  std::vector<SourceFile> sources;
  std::vector<Message> rescues;  ///< The workarounds that were needed to find or read the file.
  std::vector<Message> notes;
  std::optional<Message> doubt;  ///< Set if the file is missing and another may have been meant.
  std::vector<SourceFile> candidates;  ///< The files among which the teacher has to choose.
};

struct SubmissionOutcomes {
  std::string id;
  std::string compiler;     ///< Empty if nothing was compiled.
  std::string interpreter;  ///< Empty if no Python was run.
  std::vector<ExerciseOutcome> exercises;
  std::vector<PartOutcomes> parts;
  std::vector<Outcome> failed_examples;  ///< Failed Python examples that are not checks.

  PartOutcomes& of(const Part& part);
};

}  // namespace grader
