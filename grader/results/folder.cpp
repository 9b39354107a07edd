#include "grader/results/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <cerrno>

#include "grader/results/kept_files.hpp"
#include "grader/results/marking.hpp"
#include "grader/results/outputs.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// The kernel lets go of it when its holder dies. Gives none if `how` says not to wait, and it is
/// taken.
Descriptor lock(const fs::path& file, int how) {
  Descriptor descriptor(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (descriptor && ::flock(descriptor.get(), how) == 0) {
    return descriptor;
  }
  if (errno == EWOULDBLOCK) {
    return Descriptor();
  }
  throw Fault(
      fmt::format("{}: cannot lock: {}", file.string(), std::generic_category().message(errno)));
}

/// Whole folders are replaced, so they must be our own.
void refuse_foreign_folders(const fs::path& folder) {
  for (const std::string name : {"evidence", "history", "pages", "students"}) {
    if (is_there(folder / name) && !fs::is_empty(folder / name) &&
        !is_there(folder / name / ".records")) {
      throw InputError(folder / name, "is in the way of the results; choose another folder");
    }
  }
}

/// All of a ledger that only grading changes.
std::string grading_of(std::optional<Ledger> ledger) {
  if (!ledger) {
    return "";
  }
  anchor_overrides(*ledger, {});
  return stored_text(*ledger);
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path folder, PageWriter write_pages)
    : folder_(std::move(folder)), runs_(inside("runs")), write_pages_(std::move(write_pages)) {}

std::optional<Ledger> ResultsFolder::find_ledger() const {
  const fs::path file = inside("ledger.json");
  return is_there(file) ? std::optional(parse_stored<Ledger>(text_if_any(file), file))
                        : std::nullopt;
}

Ledger ResultsFolder::ledger() const {
  if (auto found = find_ledger()) {
    if (found->students.empty()) {
      throw InputError(folder_, "no student falls in this shard");
    }
    return std::move(*found);
  }
  if (is_there(inside("runs"))) {
    throw InputError(folder_, "grading has not finished; the same `grader grade` resumes it");
  }
  if (is_there(folder_ / "results.json")) {
    throw InputError(folder_, "these results lack their evidence/ folder; grade into them again");
  }
  throw InputError(folder_, "no results here; give the folder that `grader grade -o` wrote");
}

OverrideSheet ResultsFolder::overrides() const {
  return OverrideSheet(folder_ / "overrides.csv");
}

ClassResults ResultsFolder::results(const Ledger& ledger, const OverrideSheet& sheet) const {
  ClassResults results = marks_of(ledger, sheet.resolve(ledger));
  std::map<std::string, std::string> keys;
  for (const LedgerEntry& entry : ledger.students) {
    if (entry.run) {
      keys[entry.id] = entry.run->key;
    }
  }
  results.evidence = [runs = runs_, keys = std::move(keys)](const StudentResult& student) {
    if (const auto key = keys.find(student.id); key != keys.end()) {
      return runs.run(key->second).evidence;
    }
    StudentEvidence none;
    for (const PartResult& part : student.parts) {
      none.parts.push_back({part.name});
    }
    return none;
  };
  return results;
}

std::string ResultsFolder::assignment() const {
  return assignment_named_in(text_if_any(folder_ / "results.json"));
}

Descriptor ResultsFolder::lock_for_grading(const std::optional<Ledger>& seen) const {
  if (!is_there(inside("grading.lock")) && !is_there(inside("ledger.json"))) {
    refuse_foreign_folders(folder_);
  }
  std::error_code error;
  fs::create_directories(folder_ / "evidence", error);
  if (error || ::access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw InputError(folder_,
                     "cannot write the results here" + (error ? ": " + error.message() : ""));
  }
  Descriptor held = lock(inside("grading.lock"), LOCK_EX | LOCK_NB);
  if (!held || grading_of(find_ledger()) != grading_of(seen)) {
    throw InputError(folder_, "another grader is at work on these results; try again after it");
  }
  fs::create_directories(inside("runs"));
  return held;
}

Descriptor ResultsFolder::lock_for_publishing() const {
  return lock(inside("publishing.lock"), LOCK_EX);
}

}  // namespace grader
