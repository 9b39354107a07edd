#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grader/feedback/evidence.hpp"
#include "grader/feedback/style.hpp"
#include "grader/output/pages/view.hpp"
#include "grader/tools/similar/ranking.hpp"

namespace grader::similar {

struct SharedAnswer {
  CheckEvidence check;
  std::size_t givers = 0;  ///< How many works give this answer.
};

/// A pair that people are shown, with its evidence.
struct ListedPair : Pair {
  std::vector<SharedAnswer> answers;  ///< Only the first few.
  std::size_t answer_count = 0;
  std::optional<pages::View> code;  ///< Absent if the page has no room for it.
};

struct ExerciseFindings {
  const Corpus* corpus = nullptr;
  Ranking ranking;
  bool is_together = false;  ///< It is about the other exercises together, and is not in the JSON.
  std::vector<ListedPair> listed;  ///< The pairs that stand out, and the next few for comparison.
  std::size_t unlisted = 0;        ///< Pairs that stand out, past the end of the list.

  /// What the comparison shows, in a sentence or two.
  std::string summary() const;
  std::string heading() const;
  std::vector<std::string> clusters() const;
};

struct FindingOptions {
  std::size_t jobs = 1;
  std::filesystem::path results;  ///< Where the wrong answers are. May be empty.
  std::string student;            ///< If set, only pairs and clusters with this id are kept.
  bool has_evidence = true;
};

/// The findings point into `collection`. Throws InputError.
std::vector<ExerciseFindings> compare(const CollectedCode& collection,
                                      const FindingOptions& options);

/// Gives each listed pair the wrong answers that both give and few others do, the rarest first. A
/// crash, a hang or silence is no answer, since unrelated mistakes and unwritten code all end so.
void add_wrong_answers(ExerciseFindings& found, const FindingOptions& options);

std::string score_text(double score);

// The three outputs.
std::string findings_json(const std::vector<ExerciseFindings>& findings);
std::string findings_text(const std::vector<ExerciseFindings>& findings, const Style& style);
std::string findings_page(const CollectedCode& collection,
                          const std::vector<ExerciseFindings>& findings);

/// Whether findings_page() wrote this text.
bool is_findings_page(std::string_view text);

}  // namespace grader::similar
