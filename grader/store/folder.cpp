#include "grader/store/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "grader/store/decisions.hpp"
#include "grader/store/journal.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/store/marking.hpp"
#include "grader/store/override_log.hpp"
#include "grader/store/recovery.hpp"
#include "grader/store/repairs.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// Locks a file until the descriptor is closed or its holder dies. Returns an empty descriptor if
/// the lock is taken and `how` says not to wait.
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

/// Before the first grading, anything with the name of one of our outputs belongs to the user.
void refuse_foreign_files(const fs::path& folder) {
  for (const char* name : {"evidence", "history", "pages", "teacher", "students", "report.html",
                           "grades.csv", "results.json"}) {
    if (is_there(folder / name) && !fs::is_empty(folder / name)) {
      throw InputError(folder / name, "is in the way of the results; choose another folder");
    }
  }
}

/// Returns nothing if the file is missing or damaged.
std::optional<Ledger> read_ledger(const fs::path& file) {
  try {
    return parse_stored<Ledger>(text_if_any(file), file);
  } catch (const DamagedFile&) {
    return std::nullopt;
  }
}

/// The ledger as text, without the fields that the teacher's decisions change.
std::string grading_of(std::optional<Ledger> ledger) {
  if (!ledger) {
    return "";
  }
  record_override_bases(*ledger, {});
  ledger->override_log.clear();
  ledger->sheet_version.clear();
  ledger->decisions.clear();
  ledger->journal_serial.reset();
  settle_added_parts(*ledger);
  return stored_text(*ledger);
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path folder, PageWriter pages)
    : folder_(std::move(folder)), runs_(inside("runs")), pages_(std::move(pages)) {}

std::optional<Ledger> ResultsFolder::find_ledger() const {
  auto ledger = stored_ledger();
  if (ledger) {
    for (const auto& entry :
         read_journal(inside(journal_file), ledger->journal_serial.value_or(0))) {
      take_in(*ledger, entry);
    }
  }
  return ledger;
}

std::optional<Ledger> ResultsFolder::stored_ledger() const {
  if (auto found = read_ledger(inside(ledger_file))) {
    const auto has_overrides = [](const LedgerEntry& entry) { return !entry.bases.empty(); };
    if (found->override_log.empty() && std::ranges::any_of(found->students, has_overrides)) {
      recover_override_log(*found, folder_);
    }
    return found;
  }
  if (auto copy = read_ledger(inside(ledger_copy))) {
    copy->provenance = Ledger::Provenance::copy;
    return copy;
  }
  auto rebuilt = rebuild_ledger(folder_, runs_);
  if (!rebuilt && is_there(inside(ledger_file))) {
    throw InputError(inside(ledger_file),
                     "this file is damaged, and so is all that it could be rebuilt from; restore "
                     "it from a backup, or grade into another folder");
  }
  return rebuilt;
}

Ledger ResultsFolder::ledger() const {
  if (auto found = find_ledger()) {
    if (found->provenance == Ledger::Provenance::rebuilt) {
      throw InputError(inside(ledger_file),
                       "this file is missing or damaged; `grader grade` rebuilds it");
    }
    if (found->students.empty()) {
      throw InputError(folder_, "no student falls in this shard");
    }
    return std::move(*found);
  }
  if (is_there(inside("runs"))) {
    throw InputError(folder_, "grading has not finished; the same `grader grade` resumes it");
  }
  throw InputError(folder_, "no results here; give the folder that `grader grade -o` wrote");
}

OverrideSheet ResultsFolder::overrides(const Ledger& stored) const {
  OverrideSheet sheet(folder_ / "overrides.csv");
  restore_overrides(sheet, stored);
  return sheet;
}

ClassResults ResultsFolder::results(const Ledger& ledger, const OverrideSheet& sheet) const {
  ClassResults results = marks_of(ledger, sheet.resolve(ledger));
  attach_repairs(results, ledger, repairs());
  results.has_similar_page = is_there(folder_ / similar_file);
  std::map<std::string, std::string> keys;
  for (const LedgerEntry& entry : ledger.students) {
    if (entry.run) {
      keys[entry.id] = entry.run->key;
    }
  }
  results.evidence = [runs = runs_, keys = std::move(keys)](const StudentResult& student) {
    const auto key = keys.find(student.id);
    auto evidence = key == keys.end() ? StudentEvidence() : runs.run(key->second).evidence;
    for (std::size_t i = evidence.parts.size(); i < student.parts.size(); ++i) {
      evidence.parts.push_back({student.parts[i].name});
    }
    return evidence;
  };
  return results;
}

bool ResultsFolder::has_repairs() const {
  return is_there(inside(repairs_file));
}

StoredRepairs ResultsFolder::repairs() const {
  const fs::path file = inside(repairs_file);
  return is_there(file) ? parse_stored<StoredRepairs>(text_if_any(file), file) : StoredRepairs();
}

void ResultsFolder::keep_repairs(const StoredRepairs& repairs) const {
  if (const std::string text = stored_text(repairs); text != text_if_any(inside(repairs_file))) {
    fs::remove(inside("published"));  // The pages show the repairs.
    replace_file(inside(repairs_file), text);
  }
}

Descriptor ResultsFolder::lock_for_grading(const std::optional<Ledger>& seen) const {
  if (!seen && !is_there(inside("grading.lock"))) {
    refuse_foreign_files(folder_);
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

Descriptor ResultsFolder::lock_for_marking() const {
  Descriptor held = lock(inside("marking.lock"), LOCK_EX | LOCK_NB);
  if (!held) {
    throw InputError(folder_,
                     "another `grader review` has these results open; use the address that it "
                     "printed, in as many tabs as you like");
  }
  return held;
}

void ResultsFolder::append(const JournalEntry& entry) const {
  append_to_journal(inside(journal_file), entry);
}

std::string ResultsFolder::sources_stamp() const {
  std::string text;
  for (const fs::path& file :
       {inside(ledger_file), inside(repairs_file), folder_ / "overrides.csv"}) {
    struct stat status {};
    ::stat(file.c_str(), &status);
    text += fmt::format("{} {} {} {}\n", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec);
  }
  return text;
}

Descriptor ResultsFolder::lock_for_publishing() const {
  return lock(inside("publishing.lock"), LOCK_EX);
}

}  // namespace grader
