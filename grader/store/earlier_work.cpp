#include "grader/store/earlier_work.hpp"

#include "grader/store/versions.hpp"

namespace grader {
namespace {

/// Whether the input has no work for an exercise, or only superseded work.
bool brings_nothing(const SubmittedFile& submitted_file, bool is_superseded) {
  return !has_cause(submitted_file.rescues, Cause::chosen_file) &&
         (is_superseded || substance_of(submitted_file) < Substance::work);
}

/// Whether the teacher chose a file that is no longer available.
bool lacks_chosen_file(const SubmittedFile& submitted_file) {
  return substance_of(submitted_file) == Substance::doubt && !submitted_file.file.empty();
}

/// If no file has the exercise's name, the files that may be its work. Otherwise empty.
std::string misnamed_files(const SubmittedFile& submitted_file) {
  const auto* doubt = std::get_if<submitted::Undecided>(&submitted_file.content);
  return doubt != nullptr && cause_of(doubt->why) == Cause::misnamed_file
             ? doubt->why.blanks.at("files")
             : "";
}

void add_note(SubmittedFile& submitted_file, const Message& note) {
  if (std::ranges::count(submitted_file.rescues, note) == 0) {
    submitted_file.rescues.push_back(note);
  }
}

/// Reads the stored work. If it has been lost, each exercise that had code becomes pending.
SubmittedFiles earlier_submitted_files(const LedgerEntry& before, const RunStore& runs) {
  try {
    return runs.work(before.work);
  } catch (const InputError&) {
    SubmittedFiles lost;
    for (const auto& [exercise, version] : before.files) {
      lost[exercise] = {{submitted::Undecided{{"regrade.work_lost"}}}};
    }
    return lost;
  }
}

/// Whether an earlier input had this code. Compares content, since a download may have been moved.
bool was_handed_in(const LedgerEntry& before, const std::string& exercise,
                   const std::string& version) {
  return std::ranges::any_of(before.inputs, [&](const auto& input) {
    return input.second.contains(exercise) && input.second.at(exercise) == version;
  });
}

}  // namespace

void keep_earlier_work(SubmittedFiles& submitted_files, const LedgerEntry& before,
                       const RunStore& runs) {
  if (before.work.empty()) {
    return;
  }
  CodeVersions versions = code_versions(submitted_files);
  std::optional<SubmittedFiles> earlier;
  for (auto& [exercise, delivered] : submitted_files) {
    const SubmittedFile& fresh = delivered.front();
    const std::string& version = versions[exercise];
    const bool is_unchanged = !version.empty() && version == before.files_of(exercise);
    const bool is_superseded = was_handed_in(before, exercise, version);
    const std::string misnamed = before.files.contains(exercise) ? misnamed_files(fresh) : "";
    if (is_unchanged ||
        (!brings_nothing(fresh, is_superseded) && !lacks_chosen_file(fresh) && misnamed.empty())) {
      continue;
    }
    if (!earlier) {
      earlier = earlier_submitted_files(before, runs);
    }
    const auto kept = earlier->find(exercise);
    if (kept == earlier->end() || substance_of(kept->second.front()) < Substance::work ||
        (lacks_chosen_file(fresh) && fresh.file != kept->second.front().file)) {
      continue;
    }
    delivered = kept->second;
    SubmittedFile& first = delivered.front();
    if (substance_of(first) == Substance::work) {
      add_note(first, {"intake.earlier", {{"file", first.file}, {"exercise", exercise}}});
      if (!misnamed.empty()) {
        add_note(first, {"intake.drafts", {{"file", first.file}, {"files", misnamed}}});
      }
    }
  }
}

}  // namespace grader
