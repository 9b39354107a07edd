#include "grader/tools/similar/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/tools/similar/passages.hpp"
#include "grader/tools/similar/side_by_side.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

constexpr std::size_t max_listed = 200;
constexpr std::size_t listed_for_comparison = 5;

/// The page's room for code, which its exercises share. A line costs more than its text.
constexpr std::size_t max_shown_bytes = 1'200'000;
constexpr std::size_t bytes_for_a_line = 30;

std::size_t room_for(const Work& work) {
  std::size_t bytes = 0;
  for (const CodeFile& file : work.files) {
    bytes += file.text.size() + bytes_for_a_line * lines_of(file.text).size();
  }
  return bytes;
}

bool is_owned_by(const Work& work, const std::string& student) {
  return std::ranges::count(work.owners, student, &StudentIdentity::id) > 0;
}

void keep_only(const std::string& student, const Corpus& corpus, Ranking& ranking) {
  const auto is_theirs = [&](std::size_t work) { return is_owned_by(corpus.works[work], student); };
  std::erase_if(ranking.pairs,
                [&](const Pair& pair) { return !is_theirs(pair.a) && !is_theirs(pair.b); });
  std::erase_if(ranking.clusters,
                [&](const auto& cluster) { return std::ranges::none_of(cluster, is_theirs); });
}

void list_pairs(ExerciseFindings& found) {
  std::size_t others = 0;
  for (const Pair& pair : found.ranking.pairs) {
    if (found.listed.size() == max_listed) {
      found.unlisted += pair.stands_out ? 1 : 0;
    } else if (pair.stands_out ||
               (found.ranking.can_tell && pair.score > 0 && ++others <= listed_for_comparison)) {
      found.listed.push_back({pair});
    }
  }
}

}  // namespace

std::vector<ExerciseFindings> compare(const CollectedCode& collection,
                                      const FindingOptions& options) {
  if (!options.student.empty() && std::ranges::none_of(collection.corpora, [&](const Corpus& each) {
        return std::ranges::any_of(
            each.works, [&](const Work& work) { return is_owned_by(work, options.student); });
      })) {
    throw InputError("--student: nobody with the id \"" + options.student + "\" has code here");
  }
  std::vector<ExerciseFindings> findings;
  std::size_t room = 0;
  for (const Corpus& corpus : collection.corpora) {
    // Exercises that are each too short to tell anything may tell together.
    const bool is_together = corpus.exercise.empty() && !findings.empty();
    if (is_together &&
        (!options.has_evidence ||
         std::ranges::all_of(findings, [](const auto& each) { return each.ranking.can_tell; }))) {
      break;
    }
    const FingerprintIndex index(corpus, options.jobs);
    ExerciseFindings& found = findings.emplace_back(
        ExerciseFindings{&corpus, rank(corpus, index, options.jobs), is_together});
    if (!options.student.empty()) {
      keep_only(options.student, corpus, found.ranking);
    }
    if (!options.has_evidence) {
      continue;
    }
    list_pairs(found);
    if (!options.results.empty() && !found.listed.empty()) {
      add_wrong_answers(found, options);
    }
    room += max_shown_bytes / collection.corpora.size();
    for (ListedPair& pair : found.listed) {
      const Work& a = corpus.works[pair.a];
      const Work& b = corpus.works[pair.b];
      const std::size_t needed = room_for(a) + room_for(b);
      if (needed <= room || (!options.student.empty() && &pair == found.listed.data())) {
        room -= std::min(room, needed);
        pair.code = side_by_side(a, b, index);
      }
    }
  }
  return findings;
}

std::string score_text(double score) {
  return fmt::format("{:.2f}", score);
}

std::string ExerciseFindings::heading() const {
  return is_together ? say({"similar.together"}) : corpus->exercise;
}

std::string ExerciseFindings::summary() const {
  if (ranking.highest.empty()) {
    return say({"similar.too_few"});
  }
  if (ranking.can_tell && corpus->works.size() == 2) {
    return say({"similar.only_two"});
  }
  const auto count = std::ranges::count(ranking.pairs, true, &Pair::stands_out);
  return say({!ranking.can_tell ? "similar.cannot_tell"
              : count == 0      ? "similar.none"
                                : "similar.some",
              {{"works", std::to_string(ranking.highest.size())},
               {"count", std::to_string(count)},
               {"median", score_text(ranking.highest[ranking.highest.size() / 2])},
               {"threshold", score_text(ranking.threshold)}}});
}

std::vector<std::string> ExerciseFindings::clusters() const {
  std::vector<std::string> sentences;
  for (const auto& cluster : ranking.clusters) {
    std::vector<std::string> labels(cluster.size());
    std::ranges::transform(cluster, labels.begin(),
                           [&](std::size_t work) { return corpus->works[work].label(); });
    std::vector<double> scores;
    for (const Pair& pair : ranking.pairs) {
      if (pair.stands_out && std::ranges::binary_search(cluster, pair.a)) {
        scores.push_back(pair.score);
      }
    }
    sentences.push_back(say({"similar.cluster",
                             {{"count", std::to_string(cluster.size())},
                              {"lowest", score_text(scores.back())},
                              {"highest", score_text(scores.front())},
                              {"names", join(labels, ", ")}}}));
  }
  return sentences;
}

}  // namespace grader::similar
