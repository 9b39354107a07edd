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

// What happened, with no points in it. These point into the Assignment, which must outlive them.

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

/// As results.json spells it.
std::string name_of(Verdict verdict);

/// Whether it is the verdict of passing a limit of time, memory or output.
bool is_overrun(Verdict verdict);

/// A student's failure. The judge throws it to end a step, and catches it there.
struct Failure {
  Verdict verdict;
  Message message;
};

/// What happened when one step ran.
struct Attempt {
  const Step* step = nullptr;
  Verdict verdict = Verdict::passed;
  std::string got;    ///< What it printed, cut short if very long. Any bytes.
  std::string shown;  ///< Of that, the values that it displayed, as against what the code printed.

  /// The two sides, if the step shows a comparison.
  struct Sides {
    std::string left;
    std::string op;
    std::string right;
  };
  std::optional<Sides> sides;

  std::optional<Message> stopped;  ///< Why it did not run to its end.
  std::string standard_error;
  bool read_input = false;
  std::vector<Message> hints;  ///< What the evidence says for certain of the cause. Never a mark.

  std::optional<Message> sanitizer_finding;  ///< Of a step that ran in a strict build.

  // Of a whole program's trial, whose files may be too large to show.
  std::string input;              ///< Its start.
  std::string expected;           ///< The answer around the first difference, as `got` is.
  std::optional<Message> remark;  ///< Where that is, or what the validator said.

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
  Attempt attempt;  ///< Of the check itself, or of the failed step whose result it needs.

  Verdict verdict() const { return attempt.verdict; }
};

/// A rule that was broken, or that could not be decided.
struct Finding {
  const Rule* rule;
  Verdict verdict;
  Message message;
  std::size_t checks_before;  ///< How many of the part's outcomes came before its evidence.
};

/// A small input on which a submission and the reference differ, as doctest examples.
struct Counterexample {
  struct Example {
    std::string source;
    std::string want;  ///< What the reference prints.
  };
  std::vector<Example> examples;  ///< Never empty. The last is the one that fails.
  std::string got;
  std::optional<Message> stopped;    ///< Why that one did not run to its end.
  std::vector<std::string> imports;  ///< What a doctest needs before the examples.
  bool may_be_forbidden = false;     ///< The teacher has not said which inputs the part must take.
};

/// Where what a part's code printed bore on a step that passed.
struct Printing {
  std::set<const Step*> as_answer;  ///< All of the expected output was printed, and none returned.
  std::set<const Step*> ignored;    ///< It passed once that was left out.
};

struct PartOutcomes {
  const Part* part;
  std::vector<Outcome> checks;
  std::vector<Finding> findings;
  std::optional<Counterexample> smallest;  ///< Shrunk from a failed hidden check. Never a mark.
  Printing printing;
  bool hit_limit = false;  ///< Some step of a compiled program did, perhaps one that is no check.
};

struct ExerciseOutcome {
  const Exercise* exercise;
  std::string file;  ///< The name of what was graded. Empty if there was nothing.
  std::string sha256;
  std::optional<Language> language;
  std::vector<SourceFile> sources;
  std::vector<Message> rescues;  ///< What it took to find or to read the file.
  std::vector<Message> notes;
  std::optional<Message> doubt;  ///< Set if the file is missing and another may have been meant.
};

struct SubmissionOutcomes {
  std::string id;
  std::string compiler;     ///< Empty if nothing was compiled.
  std::string interpreter;  ///< Empty if no Python was run.
  std::vector<ExerciseOutcome> exercises;
  std::vector<PartOutcomes> parts;
  std::vector<Outcome> failed_examples;  ///< In Python: those that are no checks, and earn nothing.

  PartOutcomes& of(const Part& part);
};

}  // namespace grader
