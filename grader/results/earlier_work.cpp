#include "grader/results/earlier_work.hpp"

#include "grader/results/versions.hpp"

namespace grader {
namespace {

bool has_note(const Delivery& delivery, const std::string& key) {
  return std::ranges::count(delivery.rescues, key, &Message::key) > 0;
}

/// An input that has nothing, or nothing new, for an exercise.
bool brings_nothing(const Delivery& delivery, bool is_superseded) {
  return !has_note(delivery, "intake.chosen") && !has_note(delivery, "intake.chosen_none") &&
         (is_superseded || substance_of(delivery) < Substance::work);
}

/// The teacher chose a file that is no longer to be had.
bool lacks_chosen_file(const Delivery& delivery) {
  return substance_of(delivery) == Substance::doubt && !delivery.file.empty();
}

/// The files that may be the exercise's work though none has its name, if that is the doubt.
std::string misnamed_files(const Delivery& delivery) {
  const auto* doubt = std::get_if<handed::Undecided>(&delivery.content);
  return doubt != nullptr &&
                 (doubt->why.key == "intake.other_name" || doubt->why.key == "intake.document")
             ? doubt->why.blanks.at("files")
             : "";
}

void add_note(Delivery& delivery, const Message& note) {
  if (std::ranges::count(delivery.rescues, note) == 0) {
    delivery.rescues.push_back(note);
  }
}

/// Each exercise that had code is pending.
Deliveries lost_copies(const LedgerEntry& before) {
  Deliveries lost;
  for (const auto& [exercise, version] : before.files) {
    lost[exercise] = {{handed::Undecided{{"regrade.work_lost"}}}};
  }
  return lost;
}

Deliveries earlier_deliveries(const LedgerEntry& before, const RunStore& runs) {
  try {
    return runs.work(before.work);
  } catch (const InputError&) {
    return lost_copies(before);
  }
}

/// By content, since a download may have been renamed or moved.
bool was_handed_in(const LedgerEntry& before, const std::string& exercise,
                   const std::string& version) {
  return std::ranges::any_of(before.inputs, [&](const auto& input) {
    return input.second.contains(exercise) && input.second.at(exercise) == version;
  });
}

}  // namespace

void keep_earlier_work(Deliveries& deliveries, const LedgerEntry& before, const RunStore& runs) {
  if (before.work.empty()) {
    return;
  }
  CodeVersions versions = code_versions(deliveries);
  std::optional<Deliveries> earlier;
  for (auto& [exercise, delivered] : deliveries) {
    const Delivery& fresh = delivered.front();
    const std::string& version = versions[exercise];
    const bool is_unchanged = !version.empty() && version == before.files_of(exercise);
    const bool is_superseded = was_handed_in(before, exercise, version);
    const std::string misnamed = before.files.contains(exercise) ? misnamed_files(fresh) : "";
    if (is_unchanged ||
        (!brings_nothing(fresh, is_superseded) && !lacks_chosen_file(fresh) && misnamed.empty())) {
      continue;
    }
    if (!earlier) {
      earlier = earlier_deliveries(before, runs);
    }
    const auto kept = earlier->find(exercise);
    if (kept == earlier->end() || substance_of(kept->second.front()) < Substance::work ||
        (lacks_chosen_file(fresh) && fresh.file != kept->second.front().file)) {
      continue;
    }
    delivered = kept->second;
    Delivery& first = delivered.front();
    if (substance_of(first) == Substance::work) {
      add_note(first, {"intake.earlier", {{"file", first.file}, {"exercise", exercise}}});
      if (!misnamed.empty()) {
        add_note(first, {"intake.drafts", {{"file", first.file}, {"files", misnamed}}});
      }
    }
  }
}

}  // namespace grader
