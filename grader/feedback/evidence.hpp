#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"
#include "grader/util/message.hpp"

// Evidence is what the results keep of outcomes: plain values that can be read without the
// assignment, and hold no points. What a student's code printed has been through printable().

namespace grader {

/// One step of a case.
struct StepQuote {
  int line = 0;
  std::string call;
  bool hidden = false;
};

/// What went wrong at a check.
struct FailureEvidence {
  std::vector<StepQuote> context;  ///< The last steps that made the values which it uses.

  /// Set if the check failed because an earlier step did, whose result it needs. `got` and the
  /// fields after it are then about that step.
  std::optional<StepQuote> failed_step;
  std::string failed_step_expected;

  std::string expected;
  std::string got;
  std::optional<Attempt::Sides> sides;
  std::optional<Message> stopped;  ///< Why it did not run to its end.
  std::optional<Message> remark;   ///< Where a whole program's output went wrong.
  std::vector<Message> hints;
  std::string standard_error;
  bool read_input = false;
  bool follows_hidden = false;  ///< A hidden step ran before it, whose values it could repeat.

  /// Only in results that 0.1.0 wrote: the failure as text, which has facts that the fields lack.
  std::string stored_text;
};

struct CheckEvidence {
  std::string id;    ///< The same for every student, and unique in the assignment.
  std::string file;  ///< The text that it was imported from.
  StepQuote step;
  std::string group;
  std::string input;      ///< The start of a whole program's input, if it failed.
  bool is_trial = false;  ///< The check is a run of a whole program.
  Verdict verdict = Verdict::passed;
  std::optional<FailureEvidence> failure;  ///< Set unless it passed.
};

/// A rule that was broken, or that could not be decided.
struct RuleEvidence {
  std::string rule;
  Verdict verdict = Verdict::rule_broken;
  Message message;  ///< May quote a hidden call.
};

struct PartEvidence {
  std::string name;
  std::vector<CheckEvidence> checks;
  std::vector<RuleEvidence> rules;
  std::optional<Message> weighting;        ///< Set if its generated checks were scaled down.
  std::optional<Counterexample> smallest;  ///< As secret as the hidden check that it came from.
};

struct ExerciseEvidence {
  std::string name;
  std::string file;  ///< As the student named it. Empty if there was nothing.
  std::string sha256;
  std::vector<SourceFile> sources;  ///< The first is the exercise's, and ends as its language does.
  std::vector<Message> rescues;
  std::vector<Message> notes;
  std::optional<Message> doubt;
};

/// All that stands behind one student's mark.
struct StudentEvidence {
  std::string compiler;
  std::string interpreter;
  std::vector<ExerciseEvidence> exercises;
  std::vector<PartEvidence> parts;
  std::vector<CheckEvidence> failed_examples;  ///< In Python: those that earn nothing.
};

/// The output that a step expects, as a person would see it printed.
std::string expected_text(const Step& step);

/// The result has no id, since that takes the whole assignment.
CheckEvidence evidence_of(const Outcome& outcome);

/// A counterexample as a failed check that is in no file.
CheckEvidence evidence_of(const Counterexample& smallest);

StudentEvidence evidence_of(const Assignment& assignment, const SubmissionOutcomes& outcomes);

}  // namespace grader
