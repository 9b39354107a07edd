#include "grader/output/pages/survey.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include "grader/feedback/check_facts.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

using StudentResponse = Survey::StudentResponse;
using Column = Survey::Column;

constexpr std::size_t max_ways = 5;
constexpr std::size_t max_counterexamples_in_a_part = 6;
constexpr std::size_t fewest_to_suspect = 3;

std::size_t hash_of_counterexample(const Counterexample& smallest) {
  std::string text = smallest.stopped ? smallest.stopped->key : smallest.got;
  for (const Counterexample::Example& example : smallest.examples) {
    text += "\n" + example.source;
  }
  return std::hash<std::string>()(text);
}

/// A part's points are spread evenly over its checks. Groups, rules and overrides are ignored,
/// since they would let one check's result affect the score on the other checks.
double worth_of_a_check(const ClassPart& part, const PartEvidence& evidence) {
  return evidence.checks.empty() ? 0
                                 : static_cast<double>(part.max.hundredths) /
                                       static_cast<double>(evidence.checks.size());
}

template <typename Group>
bool is_larger(const Group& a, const Group& b) {
  return std::pair(b.students.size(), a.students.front()) <
         std::pair(a.students.size(), b.students.front());
}

/// Whether so many students fail in this way that the check itself may be wrong.
bool casts_doubt(const SharedFailure& way, const CheckSummary& check) {
  const std::size_t count = way.students.size();
  if (count < fewest_to_suspect) {
    return false;
  }
  if (way.was_run) {
    // Students who skipped the exercise are not counted, or they would hide that the rest agree.
    return 2 * count > check.run;
  }
  // A missing file is suspicious only if nobody ran the check, since its name may then be wrong.
  const bool is_odd =
      way.verdict == Verdict::compile_error || (way.verdict == Verdict::missing && check.run == 0);
  return is_odd && 2 * count > check.given;
}

/// Counts one check's results, and groups its failures. `suspected` holds the hashes of the
/// failures that made the part's earlier checks suspect.
CheckSummary summarise(const Column& column, std::set<std::uint64_t>& suspected) {
  CheckSummary check = column.summary;
  std::vector<Response> responses;
  std::vector<SharedFailure>& ways = check.ways;
  std::map<std::uint64_t, std::size_t> by_hash;
  for (const StudentResponse& entry : column.entries) {
    if (entry.was_run) {
      responses.push_back({entry.failure == 0, entry.rest});
    }
    if (entry.failure == 0) {
      ++check.passed;
      continue;
    }
    const auto [known, is_new] = by_hash.try_emplace(entry.failure, ways.size());
    if (is_new) {
      ways.push_back({.verdict = entry.verdict, .was_run = entry.was_run, .hash = entry.failure});
    }
    ways[known->second].students.push_back(entry.student);
  }
  check.given = column.entries.size();
  check.run = responses.size();
  check.discrimination = discrimination(responses);

  std::ranges::sort(ways, [&](const SharedFailure& a, const SharedFailure& b) {
    const std::pair rank_a(casts_doubt(a, check), a.was_run);
    const std::pair rank_b(casts_doubt(b, check), b.was_run);
    return rank_a != rank_b ? rank_a > rank_b : is_larger(a, b);
  });
  for (; ways.size() > max_ways; ways.pop_back()) {
    std::ranges::copy(ways.back().students, std::back_inserter(check.others));
  }
  ways.shrink_to_fit();
  std::ranges::sort(check.others);
  if (!ways.empty() && casts_doubt(ways.front(), check)) {
    check.is_suspect = true;
    check.echoes_another = !suspected.insert(ways.front().hash).second;
  }
  return check;
}

/// Keeps a few counterexamples for each part, the commonest first.
void keep_commonest(std::vector<Cluster>& all) {
  std::ranges::sort(all, {}, [](const Cluster& each) {
    return std::tuple(each.part, -std::ssize(each.students), each.students.front());
  });
  std::map<std::size_t, std::size_t> taken;
  std::erase_if(
      all, [&](const auto& each) { return ++taken[each.part] > max_counterexamples_in_a_part; });
}

/// Fills in the example of each SharedFailure and Cluster. A student's evidence is read once for
/// all the checks.
void fetch_examples(ClassFindings& findings, const ClassResults& results) {
  std::map<std::size_t, std::multimap<std::string, CheckEvidence*>> wanted;
  for (CheckSummary& check : findings.checks) {
    for (SharedFailure& way : check.ways) {
      wanted[way.students.front()].emplace(check.id, &way.example);
    }
  }
  for (Cluster& cluster : findings.clusters) {
    wanted[cluster.students.front()].emplace(cluster.example.id, &cluster.example);
  }
  for (Cluster& cluster : findings.counterexamples) {
    const StudentEvidence first = results.evidence(results.students[cluster.students.front()]);
    cluster.example = evidence_of(first.parts.at(cluster.part).smallest.value());
  }
  for (const auto& [student, examples] : wanted) {
    for (const PartEvidence& part : results.evidence(results.students[student]).parts) {
      for (const CheckEvidence& check : part.checks) {
        for (auto [at, end] = examples.equal_range(check.id); at != end; ++at) {
          *at->second = check;
        }
      }
    }
  }
}

}  // namespace

std::uint64_t hash_of_failure(const CheckEvidence& check) {
  if (!check.failure) {
    return 0;
  }
  const FailureEvidence& failure = *check.failure;
  std::vector<std::string> facts = {name_of(check.verdict)};
  if (was_run(check)) {
    facts.insert(facts.end(),
                 {check.file, std::to_string(culprit(check).line), culprit(check).call});
  }
  if (failure.stopped) {
    facts.push_back(failure.stopped->key);
    for (const char* blank : {"exception", "error"}) {
      const auto found = failure.stopped->blanks.find(blank);
      facts.push_back(found == failure.stopped->blanks.end() ? "" : found->second);
    }
  } else {
    facts.push_back(failure.got);
    if (failure.sides) {
      facts.insert(facts.end(), {failure.sides->left, failure.sides->right});
    }
  }
  return std::hash<std::string>()(join(facts, std::string(1, '\0'))) | 1U;
}

Survey::Survey(const ClassResults& results)
    : results_(results), concerns_(results.students.size()) {}

void Survey::add(std::size_t student, const StudentEvidence& evidence) {
  concerns_[student] = concerns_about(results_.students[student], evidence, pass_mark_of(results_));
  double earned = 0;
  double possible = 0;
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    const double worth = worth_of_a_check(results_.parts.at(i), evidence.parts[i]);
    for (const CheckEvidence& check : evidence.parts[i].checks) {
      earned += check.failure ? 0 : worth;
      possible += check.verdict == Verdict::pending ? 0 : worth;
    }
  }

  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < evidence.parts.size(); ++i) {
    if (const auto& smallest = evidence.parts[i].smallest) {
      counterexamples_[{i, hash_of_counterexample(*smallest)}].push_back(student);
    }
    const double worth = worth_of_a_check(results_.parts[i], evidence.parts[i]);
    for (const CheckEvidence& check : evidence.parts[i].checks) {
      if (check.verdict == Verdict::pending) {
        continue;
      }
      Column& column = columns_[{i, check.step.hidden, check.file, check.step.line, check.id}];
      if (column.entries.empty()) {
        column.summary = {.part = i, .id = check.id, .file = check.file, .step = check.step};
      }
      const double rest = earned - (check.failure ? 0 : worth);
      column.entries.push_back(
          {.failure = hash_of_failure(check),
           .rest = static_cast<float>(possible > worth ? rest / (possible - worth) : 0),
           .student = static_cast<std::uint32_t>(student),
           .verdict = check.verdict,
           .was_run = was_run(check)});
    }
  }
}

ClassFindings Survey::finish() {
  std::vector<std::vector<const Column*>> parts(results_.parts.size());
  for (auto& [order, column] : columns_) {
    std::ranges::sort(column.entries, {}, &StudentResponse::student);
    parts[column.summary.part].push_back(&column);
  }
  ClassFindings findings{.concerns = review_queue(concerns_)};
  for (auto& [key, students] : counterexamples_) {
    std::ranges::sort(students);
    findings.counterexamples.push_back({key.first, students});
  }
  keep_commonest(findings.counterexamples);
  for (const auto& columns : parts) {
    std::set<std::uint64_t> suspected;
    for (const Column* column : columns) {
      findings.checks.push_back(summarise(*column, suspected));
    }
    std::ranges::move(clusters_in(std::span(findings.checks).last(columns.size())),
                      std::back_inserter(findings.clusters));
  }
  std::ranges::stable_sort(findings.clusters, is_larger<Cluster>);
  fetch_examples(findings, results_);
  return findings;
}

}  // namespace grader::pages
