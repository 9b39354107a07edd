#include "grader/intake/cohort.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/intake/choices.hpp"
#include "grader/intake/enrolment.hpp"
#include "grader/intake/inventory.hpp"
#include "grader/intake/layout.hpp"
#include "grader/intake/store.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

intake::DownloadLayout read_layout(const fs::path& path, const Assignment& assignment,
                                   const Cohort::Options& options, const Roster& roster,
                                   intake::Store& store) {
  std::set<std::string> users;
  std::ranges::transform(roster.people, std::inserter(users, users.end()), &Person::id);
  try {
    intake::DownloadLayout layout = intake::lay_out(path, assignment, options.ours, users, store);
    if (layout.hand_ins.empty()) {
      throw InputError(path,
                       "no submissions: it should hold a folder or an archive for each student, or "
                       "be a download from Moodle or Canvas");
    }
    return layout;
  } catch (const intake::Refusal& refusal) {
    throw InputError(path, printable_line(refusal.what()));
  }
}

/// Decides whether a submission has a problem or is absent. A choice made for this student shows
/// that the teacher has looked, so it clears the problem and each exercise is judged separately.
void settle_standing(Submission& submission) {
  if (std::ranges::count(submission.choices, false, &Choice::only_in_doubt) > 0) {
    submission.problem.reset();
  } else if (const intake::File* hazard = submission.inventory->hazard()) {
    submission.problem = {"intake.refused",
                          {{"file", hazard->origin},
                           {"cause", hazard->obstacle},
                           {"choice", intake::choice_text(submission.id, "EXERCISE", "FILE")}}};
  } else {
    submission.absent = !submission.problem && submission.inventory->files.empty();
  }
}

}  // namespace

Cohort::Cohort(const fs::path& path, const Assignment& assignment, const Options& options) {
  const auto roster = options.roster.empty() ? Roster() : read_roster(options.roster);
  const auto store = std::make_shared<intake::Store>();
  const intake::DownloadLayout layout = read_layout(path, assignment, options, roster, *store);
  // Files are listed last, since a roster may change an id and a group shares one inventory.
  std::map<std::shared_ptr<intake::Inventory>, const intake::HandIn*, std::owner_less<>> unopened;
  for (const intake::HandIn& hand_in : layout.hand_ins) {
    const auto inventory = std::make_shared<intake::Inventory>();
    unopened[inventory] = &hand_in;
    submissions_.push_back(
        {.id = hand_in.id,
         .name = hand_in.owner,
         .notes = hand_in.is_late ? std::vector<Message>{{"intake.late"}} : std::vector<Message>(),
         .lms = hand_in.lms,
         .inventory = inventory});
  }
  if (!options.roster.empty()) {
    submissions_ = intake::enrol(submissions_, roster);
    if (std::ranges::count_if(submissions_, intake::is_unlisted) == std::ssize(layout.hand_ins)) {
      warnings_.push_back({"intake.other_roster", {{"file", options.roster.filename()}}});
    }
  }
  std::ranges::sort(submissions_, {}, &Submission::id);
  if (const auto twin = std::ranges::adjacent_find(submissions_, {}, &Submission::id);
      twin != submissions_.end()) {
    throw InputError(options.roster, "its id \"" + printable_line(twin->id) +
                                         "\" is another student's in " + path.string());
  }
  for (const std::string& stray : layout.strays) {
    warnings_.push_back({"intake.stray", {{"file", stray}}});
  }
  const auto idle = intake::hand_out_choices(options.choices, submissions_, assignment);
  warnings_.insert(warnings_.end(), idle.begin(), idle.end());
  for (Submission& submission : submissions_) {
    if (options.is_wanted && !options.is_wanted(submission.id)) {
      submission.problem = {"shard.elsewhere"};
      continue;
    }
    if (const auto work = unopened.find(submission.inventory); work != unopened.end()) {
      *work->first = take_inventory(work->second->entries, store, options.ours);
      unopened.erase(work);
    }
    settle_standing(submission);
  }
}

}  // namespace grader
