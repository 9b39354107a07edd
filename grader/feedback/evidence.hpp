#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"
#include "grader/util/message.hpp"

// Evidence is the form in which outcomes are stored. It holds no points, and can be read without
// the assignment. All output of a student's code in it has been through printable().

namespace grader {

/// The source text of one step of a case, and the line where it is written.
struct StepQuote {
  int line = 0;
  std::string call;
  bool hidden = false;
};

/// What went wrong at a check.
struct FailureEvidence {
  static constexpr std::size_t max_context = 40;

  std::vector<StepQuote> context;  ///< The latest steps that made the values which the check uses.

  /// Set if the check failed because an earlier step did, whose result it needs. `got` and the
  /// fields after it are then about that step.
  std::optional<StepQuote> failed_step;
  std::string failed_step_expected;

  std::string expected;
  std::string got;
  std::optional<Attempt::Sides> sides;
  std::optional<Message> stopped;  ///< Why the step did not run to its end.
  std::optional<Message> remark;   ///< Where a whole program's output went wrong.
  std::vector<Message> hints;
  std::string standard_error;
  bool read_input = false;
  bool follows_hidden = false;  ///< The output could repeat the values of an earlier hidden step.

  /// The failure as text. Set only in results of version 0.1.0, which lack some fields above.
  std::string stored_text;
};

struct CheckEvidence {
  std::string id;    ///< The same for every student, and unique in the assignment.
  std::string file;  ///< The file that the check was imported from.
  StepQuote step;
  std::string group;
  std::string input;      ///< The start of a whole program's input, if the check failed.
  bool is_trial = false;  ///< The check is a run of a whole program.
  bool is_test = false;   ///< It is a test of a suite. Its `got` is then the failed assertions.
  Verdict verdict = Verdict::passed;
  std::optional<FailureEvidence> failure;  ///< Empty if the check passed.
  std::int64_t weight = 0;         ///< In millionths. Results of earlier releases have 0 for all.
  bool passes_when_empty = false;  ///< A function with an empty body would pass it.
};

/// A rule that was broken, or that could not be decided.
struct RuleEvidence {
  std::string rule;
  Verdict verdict = Verdict::rule_broken;
  Message message;           ///< May quote a hidden call.
  std::int64_t penalty = 0;  ///< The millionths of the part's points that breaking it costs.
  bool quotes_public_step = false;
};

struct PartEvidence {
  std::string name;
  std::vector<CheckEvidence> checks;
  std::vector<RuleEvidence> rules;
  std::optional<Message> weighting;        ///< Set if the generated checks were given less weight.
  std::optional<Counterexample> smallest;  ///< A failing input, shrunk from a hidden check.
  std::vector<std::string> covers;         ///< The functions and classes that belong to the part.
};

struct ExerciseEvidence {
  std::string name;
  std::string file;  ///< The student's name for the graded file. Empty if there was no file.
  std::string sha256;
  std::vector<SourceFile> sources;  ///< The main file comes first, with its language's extension.
  std::vector<Message> rescues;     ///< The workarounds that were needed to find or read the file.
  std::vector<Message> notes;
  std::optional<Message> doubt;  ///< Set if the file is missing and another may have been meant.
  std::vector<SourceFile> candidates;  ///< The files among which the teacher has to choose.

  /// The graded sources, or else the candidates.
  const std::vector<SourceFile>& files() const { return sources.empty() ? candidates : sources; }
};

/// All the evidence for one student's mark.
struct StudentEvidence {
  std::string compiler;
  std::string interpreter;
  std::vector<ExerciseEvidence> exercises;
  std::vector<PartEvidence> parts;
  std::vector<CheckEvidence> failed_examples;  ///< Failed Python examples that are not checks.
};

/// The output that a step expects, as a person would see it printed.
std::string expected_text(const Step& step);

/// Returns the evidence of one check. Its `id` is empty, since an id depends on the assignment.
CheckEvidence evidence_of(const Outcome& outcome);

/// Presents a counterexample as a failed check whose `file` is empty.
CheckEvidence evidence_of(const Counterexample& smallest);

/// Returns the evidence of a submission. The checks get ids only if `assignment` is not null.
StudentEvidence evidence_of(const SubmissionOutcomes& outcomes, const Assignment* assignment);

}  // namespace grader
