#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "grader/output/pages/survey.hpp"

namespace grader::pages {
namespace {

constexpr std::size_t max_clusters_in_a_part = 4;

/// A student may fail this many checks for each one on which their group agrees.
constexpr std::size_t failures_for_each_shared = 3;

/// The checks that all of these students fail in one way, as a cluster.
Cluster agreement_of(const Students& students, std::span<const CheckSummary> checks) {
  Cluster cluster{checks.front().part, students};
  for (const CheckSummary& check : checks) {
    const bool agree = std::ranges::any_of(check.ways, [&](const SharedFailure& way) {
      return way.was_run && way.students.size() >= students.size() &&
             std::ranges::binary_search(way.students, students.front()) &&
             std::ranges::includes(way.students, students);
    });
    if (agree && cluster.checks++ == 0) {
      cluster.example.id = check.id;
    }
  }
  return cluster;
}

/// Each set of students who give one wrong answer, less those for whom it explains little. A
/// function that returns a constant shares an answer or two with many real mistakes.
std::vector<Cluster> candidate_clusters(std::span<const CheckSummary> checks) {
  std::map<std::size_t, std::size_t> failures;
  std::set<Students> sharing;
  for (const CheckSummary& check : checks) {
    for (const std::size_t student : check.others) {
      ++failures[student];
    }
    for (const SharedFailure& way : check.ways) {
      for (const std::size_t student : way.students) {
        ++failures[student];
      }
      if (way.was_run && way.students.size() > 1) {
        sharing.insert(way.students);
      }
    }
  }
  std::vector<Cluster> candidates;
  for (Students students : sharing) {
    const std::size_t most = failures_for_each_shared * agreement_of(students, checks).checks;
    std::erase_if(students, [&](std::size_t student) { return failures[student] > most; });
    if (students.size() > 1) {
      candidates.push_back(agreement_of(students, checks));
    }
  }
  return candidates;
}

}  // namespace

/// One mistake fails several checks, so the candidate groups overlap. Those that explain the most
/// answers are taken first, and a group is skipped if most of its students are already taken.
std::vector<Cluster> clusters_in(std::span<const CheckSummary> checks) {
  std::vector<Cluster> candidates = candidate_clusters(checks);
  std::ranges::stable_sort(candidates, std::greater(), [](const Cluster& cluster) {
    return cluster.students.size() * cluster.checks;
  });
  std::vector<Cluster> clusters;
  std::set<std::size_t> accounted_for;
  for (Cluster& candidate : candidates) {
    const Students& students = candidate.students;
    const auto repeated = std::ranges::count_if(
        students, [&](std::size_t student) { return accounted_for.contains(student); });
    if (2 * repeated <= std::ssize(students) && clusters.size() < max_clusters_in_a_part) {
      accounted_for.insert(students.begin(), students.end());
      clusters.push_back(std::move(candidate));
    }
  }
  return clusters;
}

}  // namespace grader::pages
