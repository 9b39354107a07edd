#include <algorithm>
#include <set>

#include "grader/lang/support.hpp"
#include "grader/tools/audit/mutant_runs.hpp"

namespace grader::audit {
namespace {

/// Whether a file is the reference's own, and not a copy of one that students are given.
bool is_own_file(const SourceFile& file, const Exercise& exercise, const Assignment& assignment) {
  const auto has_it = [&](const auto& included) {
    return std::ranges::count(included.second, fs::path(file.name), &GivenFile::name) > 0;
  };
  return std::ranges::count(assignment.given, file.name, &SourceFile::name) == 0 &&
         std::ranges::none_of(exercise.included, has_it);
}

/// A marked part whose exercise includes some file, and the functions and classes that it may use.
struct User {
  std::string part;
  bool uses_all;
  std::map<std::string, int> reach;
};

std::vector<User> users_of(const SourceFile& file, const Assignment& assignment,
                           const Solution& reference) {
  std::vector<User> users;
  for (const Part& part : assignment.parts) {
    const submitted::Source* source = reference.find(part.exercise);
    if (is_marked(part) && source != nullptr &&
        std::ranges::count(source->files, file.name, &SourceFile::name) > 0) {
      users.push_back({part.name, !assignment.exercise_of(part).has_interface(),
                       source->language.support().reach_of(part, source->files)});
    }
  }
  return users;
}

/// The parts that may reach the mutant's change, the most direct first.
std::vector<std::string> parts_reaching(const Mutant& mutant, const std::vector<User>& users) {
  std::multimap<int, std::string> by_distance;
  for (const auto& [part, uses_all, reach] : users) {
    const auto to_class = mutant.owner.empty() ? reach.end() : reach.find(mutant.owner);
    const auto found =
        to_class != reach.end() || mutant.name.empty() ? to_class : reach.find(mutant.name);
    if (found != reach.end() || uses_all || !mutant.is_in_function) {
      by_distance.emplace(found == reach.end() ? 0 : found->second, part);
    }
  }
  std::vector<std::string> parts;
  for (const auto& [distance, part] : by_distance) {
    parts.push_back(part);
  }
  return parts;
}

void add_file(const SourceFile& file, Language language, const std::vector<User>& users,
              MutantList& listed) {
  for (Mutant& mutant : language.support().mutants_of(file)) {
    if (auto parts = parts_reaching(mutant, users); !parts.empty()) {
      listed.results.push_back({std::move(mutant), std::move(parts)});
    } else if (std::ranges::count(listed.unreached, mutant.signature.definition) == 0) {
      listed.unreached.push_back(mutant.signature.definition);
    }
  }
}

}  // namespace

MutantList list_mutants(const Assignment& assignment, const Solution& reference) {
  MutantList listed;
  std::set<std::string> seen;
  for (const Exercise& exercise : assignment.exercises) {
    const submitted::Source* source = reference.find(exercise.name);
    if (source == nullptr || !source->language->has_mutants) {
      continue;
    }
    for (const SourceFile& file : source->files) {
      if (is_own_file(file, exercise, assignment) && seen.insert(file.name).second) {
        add_file(file, source->language, users_of(file, assignment, reference), listed);
      }
    }
  }
  return listed;
}

}  // namespace grader::audit
