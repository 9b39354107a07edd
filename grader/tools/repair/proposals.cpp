#include "grader/tools/repair/proposals.hpp"

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/progress.hpp"
#include "grader/judge/recording.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/store/regrade.hpp"
#include "grader/store/versions.hpp"
#include "grader/tools/repair/diff.hpp"
#include "grader/tools/repair/search.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/parallel.hpp"

namespace grader::repair {
namespace {

/// One part of one student.
struct PartToRepair {
  const LedgerEntry* entry;
  const LedgerPart* part;
};

const submitted::Source* only_source(const Submission& submission, const std::string& exercise) {
  const auto& versions = submission.kept.at(exercise);
  return versions.size() == 1 ? std::get_if<submitted::Source>(&versions.front().content) : nullptr;
}

/// Whether the checks or the code of one exercise may use another's.
bool may_use(const std::string& user, const std::string& used, const Submission& submission,
             const Assignment& assignment) {
  const auto has_step_of = [&](const Case& each, const std::string& exercise) {
    return std::ranges::any_of(each.steps, [&](const Step& step) {
      const Part* part = assignment.find_part(step.part);
      return (part != nullptr && part->exercise == exercise) ||
             (step.is_example() && step.source.find(exercise) != std::string::npos) ||
             step.calls_into(exercise);
    });
  };
  const submitted::Source* source = only_source(submission, user);
  return std::ranges::any_of(assignment.cases,
                             [&](const Case& each) {
                               return has_step_of(each, user) && has_step_of(each, used);
                             }) ||
         (source != nullptr && std::ranges::any_of(source->files, [&](const SourceFile& file) {
            return file.text.find(used) != std::string::npos;
          }));
}

/// Removes the exercises that have nothing to do with `exercise`.
Submission narrowed(Submission submission, const std::string& exercise,
                    const Assignment& assignment) {
  std::vector<std::string> related = {exercise};
  for (std::size_t i = 0; i < related.size(); ++i) {
    for (const Exercise& other : assignment.exercises) {
      if (std::ranges::count(related, other.name) == 0 &&
          (may_use(related[i], other.name, submission, assignment) ||
           may_use(other.name, related[i], submission, assignment))) {
        related.push_back(other.name);
      }
    }
  }
  for (auto& [name, versions] : submission.kept) {
    if (std::ranges::count(related, name) == 0) {
      versions = {SubmittedFile{}};
    }
  }
  return submission;
}

class Proposer {
 public:
  Proposer(const ResultsFolder& folder, const Ledger& ledger, Judge& judge)
      : folder_(folder), ledger_(ledger), judge_(judge), assignment_(judge.tools().assignment()) {
    if (assignment_.reference && fs::is_directory(*assignment_.reference)) {
      reference_ = code_versions(submitted_files_of(reference_of(assignment_), assignment_));
    }
  }

  /// A hash of all that the search depends on. Empty if there is no source to repair.
  std::string key_of(const PartToRepair& task) const {
    const Submission submission = submission_of(task);
    if (only_source(submission, task.part->exercise) == nullptr) {
      return "";
    }
    std::vector pieces = {task.part->name, tests_, tools_version(judge_.require_tools(submission))};
    for (const CodeVersions& versions : {code_versions(submission.kept), reference_}) {
      for (const auto& [exercise, version] : versions) {
        pieces.insert(pieces.end(), {exercise, version});
      }
    }
    return sha256_of_all(pieces);
  }

  /// Finds the repair, or reads it, and gives it to each of the tasks, which have the same key.
  StoredRepairs propose(const std::string& key, const std::vector<PartToRepair>& tasks) {
    const fs::path file = folder_.path() / "evidence" / "searches" / (key + ".json");
    auto found = parse_json(text_if_any(file), false);
    if (!found.is_object()) {
      found = search(tasks.front());
      fs::create_directories(file.parent_path());
      replace_file(file, found.dump());
      ++searches;
    }
    StoredRepairs repairs;
    for (std::size_t i = 0; i < tasks.size() && !found.empty(); ++i) {
      repairs.push_back(describe(tasks[i], found.at("edits"), found.at("texts")));
    }
    return repairs;
  }

  std::atomic<std::size_t> searches = 0;

 private:
  Submission submission_of(const PartToRepair& task) const {
    return narrowed(kept_submission(*task.entry, folder_.runs(), assignment_), task.part->exercise,
                    assignment_);
  }

  nlohmann::json search(const PartToRepair& task) const {
    const Submission submission = submission_of(task);
    std::map<std::string, Fraction> shares;
    for (std::size_t i = 0; i < ledger_.parts.size(); ++i) {
      const LedgerPart& part = ledger_.parts[i];
      if (!part.manual &&
          substance_of(submission.kept.at(part.exercise).front()) != Substance::none) {
        shares[part.name] = task.entry->run->tallies[i].share;
      }
    }
    const auto repaired =
        find_repair({judge_, *assignment_.find_part(task.part->name), submission}, shares);
    if (!repaired) {
      return nlohmann::json::object();
    }
    std::vector<std::string> texts(repaired->files.size());
    std::ranges::transform(repaired->files, texts.begin(), &SourceFile::text);
    return {{"edits", repaired->edits}, {"texts", texts}};
  }

  StoredRepair describe(const PartToRepair& task, int edits,
                        const std::vector<std::string>& texts) const {
    const Submission submission = submission_of(task);
    const submitted::Source& source = *only_source(submission, task.part->exercise);
    Repair repair{.edits = edits,
                  .reason = say({edits == 1 ? "repair.reason.one" : "repair.reason.two"})};
    for (std::size_t i = 0; i < source.files.size(); ++i) {
      if (source.files[i].text == texts.at(i)) {
        continue;
      }
      const std::string& own_name = submission.kept.at(task.part->exercise).front().file;
      const SourceFile saved = i < source.as_handed_in.size()
                                   ? source.as_handed_in[i]
                                   : SourceFile{i == 0 ? own_name : source.files[i].name};
      repair.file = repair.file.empty() ? saved.name : repair.file;
      repair.diff += unified_diff({saved.name, saved.text, source.files[i].text, texts[i]});
    }
    const Fraction left =
        Fraction(1, 1) - Fraction(assignment_.repair_penalty) * Fraction(edits, 1);
    return {task.entry->id,     task.part->name,   task.entry->files_of(task.part->exercise),
            task.part->version, std::move(repair), std::max(left, Fraction())};
  }

  const ResultsFolder& folder_;
  const Ledger& ledger_;
  Judge& judge_;
  const Assignment& assignment_;
  std::string tests_ = tests_version(ledger_.parts);
  CodeVersions reference_;
};

}  // namespace

Proposals propose_repairs(const ResultsFolder& folder, const Ledger& ledger, Judge& judge,
                          std::size_t jobs) {
  const Assignment& assignment = judge.tools().assignment();
  if (tests_version(versioned_parts(assignment)) != tests_version(ledger.parts)) {
    throw InputError(assignment.folder,
                     "the tests have changed since these results; run `grader grade` again first");
  }
  Proposer proposer(folder, ledger, judge);
  Proposals proposals;
  std::map<std::string, std::vector<PartToRepair>> by_key;
  for (const LedgerEntry& entry : ledger.students) {
    for (std::size_t i = 0; entry.run && i < ledger.parts.size(); ++i) {
      const PartToRepair task{&entry, &ledger.parts[i]};
      const Tally& tally = entry.run->tallies[i];
      if (task.part->manual || task.part->points == Fraction() || !(tally.share < Fraction(1, 1)) ||
          tally.verdict == Verdict::pending) {
        continue;
      }
      if (const std::string key = proposer.key_of(task); !key.empty()) {
        by_key[key].push_back(task);
        ++proposals.parts;
      }
    }
  }

  const std::vector<std::pair<std::string, std::vector<PartToRepair>>> groups(by_key.begin(),
                                                                              by_key.end());
  std::vector<StoredRepairs> found(groups.size());
  Progress progress(groups.size());
  parallel_for(groups.size(), jobs, [&](std::size_t i) {
    found[i] = proposer.propose(groups[i].first, groups[i].second);
    progress.advance();
  });
  for (StoredRepairs& some : found) {
    std::ranges::move(some, std::back_inserter(proposals.repairs));
  }
  proposals.searches = proposer.searches;
  return proposals;
}

}  // namespace grader::repair
