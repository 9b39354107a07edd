#include "grader/results/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <array>
#include <cerrno>

#include "grader/report/catalogue.hpp"
#include "grader/results/marking.hpp"
#include "grader/results/outputs.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/parallel.hpp"

namespace grader {
namespace {

constexpr std::size_t max_bytes = std::size_t{1} << 30;

/// What is made from the ledger, in the order in which it is put in place.
constexpr std::array outputs = {"students", "pages", "report.html", "grades.csv", "results.json"};

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::string text_if_any(const fs::path& file) {
  return is_there(file) ? read_file(file, max_bytes) : "";
}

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

std::string marks_stamp(const std::string& ledger, const OverrideSheet& sheet) {
  return fmt::format("format 1\nmarks {}\n", sha256_of_all({ledger, sheet.text()}));
}

/// Tells whether any output has been removed or edited, or is in another language, without reading
/// them all. Commands that only read the results do not ask.
std::string files_stamp(const fs::path& folder) {
  std::vector<std::string> lines;
  for (const char* name : outputs) {
    const fs::path path = folder / name;
    for (const fs::path& file : fs::is_directory(path) ? list_folder(path) : std::vector{path}) {
      std::error_code absent;
      lines.push_back(fmt::format("{} {} {}", file.filename().string(), fs::file_size(file, absent),
                                  fs::last_write_time(file, absent).time_since_epoch().count()));
    }
  }
  return fmt::format("files {}\nlanguage {}\n", sha256_of_all(lines), language());
}

void move_into_place(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    replace_folder(to, from);
  } else if (is_there(from)) {
    fs::rename(from, to);
  }
}

bool is_grading(ResultsFolder::Occasion occasion) {
  using enum ResultsFolder::Occasion;
  return occasion == grading || occasion == grading_and_override;
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path folder, PageWriter write_pages)
    : folder_(std::move(folder)), runs_(inside("runs")), write_pages_(std::move(write_pages)) {}

std::optional<Ledger> ResultsFolder::find_ledger() const {
  const fs::path file = inside("ledger.json");
  return is_there(file) ? std::optional(parse_stored<Ledger>(read_file(file, max_bytes), file))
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

std::string ResultsFolder::stamp() const {
  return text_if_any(inside("published"));
}

bool ResultsFolder::is_published(const Ledger& ledger, const OverrideSheet& sheet) const {
  return stamp().starts_with(marks_stamp(stored_text(ledger), sheet));
}

void ResultsFolder::write_outputs(const ClassResults& results, const fs::path& draft) const {
  if (!results.students.empty()) {  // A shard may have none.
    write_pages_(results, draft);
  }
  parallel_for(results.students.size(), usable_cpus(), [&](std::size_t i) {
    const StudentResult& student = results.students[i];
    write_file(draft / "students" / record_name(student.id), record_json(results, student));
  });
  replace_file(draft / "grades.csv", grades_csv(results));
  replace_file(draft / "results.json", results_json(results));
}

fs::path ResultsFolder::keep_history(const fs::path& draft) const {
  const std::string grades = text_if_any(folder_ / "grades.csv");
  if (grades.empty() || grades == text_if_any(draft / "grades.csv")) {
    return {};
  }
  const auto copy = [&](int number) {
    return folder_ / "history" / fmt::format("grades-{:03}.csv", number);
  };
  int last = 0;
  while (is_there(copy(last + 1))) {
    ++last;
  }
  if (text_if_any(copy(last)) != grades) {
    replace_file(draft / "earlier.csv", grades);
    fs::create_directory(folder_ / "history");
    fs::rename(draft / "earlier.csv", copy(++last));
  }
  return copy(last);
}

ResultsFolder::Published ResultsFolder::publish(Ledger ledger, const OverrideSheet& sheet,
                                                Occasion occasion) const {
  anchor_overrides(ledger, sheet.resolve(ledger));
  Published published = replace_outputs(ledger, sheet, occasion);
  if (is_grading(occasion)) {
    runs_.sweep(ledger);
  }
  return published;
}

ResultsFolder::Published ResultsFolder::replace_outputs(const Ledger& ledger,
                                                        const OverrideSheet& sheet,
                                                        Occasion occasion) const {
  fs::remove_all(inside("drafts"));  // Of a command that was killed.
  Published published{results(ledger, sheet)};
  const std::string ledger_text = stored_text(ledger);
  const std::string marks = marks_stamp(ledger_text, sheet);
  const bool writes_sheet = occasion == Occasion::override ||
                            occasion == Occasion::grading_and_override ||
                            !is_there(folder_ / "overrides.csv");
  if (!writes_sheet && stamp() == marks + files_stamp(folder_) &&
      text_if_any(inside("ledger.json")) == ledger_text) {
    return published;
  }

  const TempDir draft(inside("drafts"), "");
  write_outputs(published.results, draft.path());
  replace_file(draft / "ledger.json", ledger_text);
  if (writes_sheet) {
    replace_file(draft / "overrides.csv", sheet.text());
  }
  write_file(draft / "published", marks + files_stamp(draft.path()));
  if (is_grading(occasion)) {
    published.history = keep_history(draft.path());
  }

  fs::remove(inside("published"));
  move_into_place(draft / "overrides.csv", folder_ / "overrides.csv");
  move_into_place(draft / "ledger.json", inside("ledger.json"));
  for (const char* name : outputs) {
    if (!is_there(draft / name)) {
      fs::remove_all(folder_ / name);
    }
    move_into_place(draft / name, folder_ / name);
  }
  move_into_place(draft / "published", inside("published"));
  return published;
}

}  // namespace grader
