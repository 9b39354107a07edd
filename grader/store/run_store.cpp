#include "grader/store/run_store.hpp"

#include <map>
#include <set>

#include "grader/store/kept_files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"

namespace grader {
namespace {

bool is_named_by_hash(const fs::path& file) {
  const std::string stem = file.stem();
  return file.extension() == ".json" && stem.size() == 64 &&
         stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

std::string RunStore::read(const std::string& hash) const {
  if (!fs::exists(file(hash))) {
    throw InputError(file(hash), "this part of the results is missing; grade again");
  }
  return read_file(file(hash), max_kept_bytes);
}

FullRun RunStore::run(const std::string& key) const {
  return parse_stored<FullRun>(read(key), file(key));
}

SubmittedFiles RunStore::work(const std::string& hash) const {
  return parse_stored<SubmittedFiles>(read(hash), file(hash));
}

std::optional<FullRun> RunStore::find_run(const std::string& key) const {
  try {
    return run(key);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<std::string> RunStore::hashes() const {
  std::multimap<fs::file_time_type, std::string, std::greater<>> by_time;
  for (const fs::path& each : is_there(folder_) ? list_folder(folder_) : std::vector<fs::path>()) {
    if (std::error_code ignored; is_named_by_hash(each)) {
      by_time.emplace(fs::last_write_time(each, ignored), each.stem());
    }
  }
  std::vector<std::string> found;
  found.reserve(by_time.size());
  for (const auto& [time, hash] : by_time) {
    found.push_back(hash);
  }
  return found;
}

bool RunStore::has_run(const std::string& key) const {
  return fs::exists(file(key)) && read(key).ends_with('\n');
}

void RunStore::keep_run(const FullRun& run) const {
  replace_file(file(run.run.key), stored_text(run), Flush::later);
}

void RunStore::keep_work(const std::string& text) const {
  const fs::path copy = file(sha256(text));
  if (std::error_code absent;
      fs::file_size(copy, absent) != text.size() || read_file(copy, max_kept_bytes) != text) {
    replace_file(copy, text, Flush::later);
  }
}

void RunStore::copy(const LedgerEntry& entry, const RunStore& from) const {
  if (!entry.work.empty()) {
    const std::string text = from.read(entry.work);
    parse_stored<SubmittedFiles>(text, from.file(entry.work));
    keep_work(text);
  }
  if (entry.run) {
    const std::string& key = entry.run->key;
    const std::string text = from.read(key);
    if (!fs::exists(file(key)) || read(key) != text) {
      parse_stored<FullRun>(text, from.file(key));
      replace_file(file(key), text, Flush::later);
    }
  }
}

void RunStore::flush(const Ledger& ledger) const {
  std::vector<fs::path> files;
  for (const LedgerEntry& entry : ledger.students) {
    files.insert(files.end(), {file(entry.work), file(entry.run ? entry.run->key : "")});
  }
  flush_files(files);
}

void RunStore::sweep(const Ledger& ledger) const {
  std::set<std::string> named;
  for (const LedgerEntry& entry : ledger.students) {
    named.insert(entry.earlier.begin(), entry.earlier.end());
    named.insert({entry.work, entry.run ? entry.run->key : ""});
  }
  for (const fs::path& each : list_folder(folder_)) {
    const bool is_ours = is_named_by_hash(each) || each.filename().string().starts_with(".draft-");
    if (std::error_code ignored; is_ours && !named.contains(each.stem())) {
      fs::remove(each, ignored);
    }
  }
}

}  // namespace grader
