#include "grader/store/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

#include "grader/store/kept_files.hpp"
#include "grader/store/stored.hpp"
#include "grader/util/descriptor.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The size of the file without any unfinished last line.
off_t size_of_whole_lines(const Descriptor& journal, const fs::path& file) {
  const off_t size = ::lseek(journal.get(), 0, SEEK_END);
  char last = 0;
  if (size == 0 || (::pread(journal.get(), &last, 1, size - 1) == 1 && last == '\n')) {
    return size;
  }
  return static_cast<off_t>(text_if_any(file).rfind('\n') + 1);
}

/// A new file survives a power cut only once its folder is synced too.
bool sync_folder_of(const fs::path& file) {
  const Descriptor folder(::open(file.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  return folder && (::fsync(folder.get()) == 0 || errno == EINVAL);
}

bool write_synced(const Descriptor& journal, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(journal.get(), bytes.data(), bytes.size());
    if (written < 0) {
      return false;
    }
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return ::fdatasync(journal.get()) == 0;
}

}  // namespace

std::vector<JournalEntry> read_journal(const fs::path& file, std::size_t after) {
  const std::string text = text_if_any(file);
  const auto lines = split(text, '\n');
  std::vector<JournalEntry> entries;
  for (std::size_t line = lines.size() - 1; line > 0; --line) {
    try {
      auto entry = parse_stored<JournalEntry>(lines[line - 1], file);
      if (entry.serial <= after) {
        break;
      }
      entries.push_back(std::move(entry));
    } catch (const DamagedFile&) {
      throw InputError(file, static_cast<int>(line),
                       "this decision is damaged; restore the file from a backup, or delete the "
                       "line and make the decision again");
    }
  }
  std::ranges::reverse(entries);
  return entries;
}

void append_to_journal(const fs::path& file, const JournalEntry& entry) {
  const Descriptor journal(::open(file.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  const off_t size = journal ? size_of_whole_lines(journal, file) : 0;
  if (journal && ::ftruncate(journal.get(), size) == 0 &&
      write_synced(journal, stored_text(entry)) && (size > 0 || sync_folder_of(file))) {
    return;
  }
  const std::string cause = std::generic_category().message(errno);
  [[maybe_unused]] const int undone = ::ftruncate(journal.get(), size);
  throw Fault(fmt::format("{}: cannot write: {}", file.string(), cause));
}

}  // namespace grader
