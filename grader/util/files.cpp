#include "grader/util/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <system_error>
#include <tuple>

#include "grader/util/descriptor.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

std::string last_error() {
  return std::generic_category().message(errno);
}

[[noreturn]] void fail_to_write(const fs::path& file) {
  const char* advice = errno == EFBIG ? "; see ulimit -f" : "";
  throw Fault(fmt::format("{}: cannot write: {}{}", file.string(), last_error(), advice));
}

void create_parent(const fs::path& file) {
  std::error_code ignored;  // Opening the file reports the cause.
  fs::create_directories(file.parent_path(), ignored);
}

bool write_all(const Descriptor& out, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = ::write(out.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

Descriptor create(const fs::path& file) {
  return Descriptor(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
}

/// Renames `draft` to `file`, keeping the mode and the group of any file that it replaces.
bool take_place(const fs::path& draft, const fs::path& file) {
  if (struct stat old{}; ::stat(file.c_str(), &old) == 0) {
    // Failure is ignored: the user may not be in the group, or the file system may lack modes.
    std::ignore = ::chown(draft.c_str(), static_cast<uid_t>(-1), old.st_gid);
    ::chmod(draft.c_str(), old.st_mode & ALLPERMS);
  }
  return ::rename(draft.c_str(), file.c_str()) == 0;
}

void carry_out(const Replacement& replacement) {
  const auto& [file, draft] = replacement;
  if (draft.empty()) {
    if (::unlink(file.c_str()) != 0 && errno != ENOENT) {
      fail_to_write(file);
    }
    return;
  }
  create_parent(file);
  if (!take_place(draft, file)) {
    if (errno != EXDEV) {
      fail_to_write(file);
    }
    replace_file(file, read_file(draft, std::numeric_limits<std::size_t>::max()));
  }
}

/// Saves `file` as `copy`, and returns the replacement that would restore its present state.
Replacement way_back(const fs::path& file, const fs::path& copy) {
  std::error_code error;
  if (!fs::exists(file, error)) {
    return {file};
  }
  if (::link(file.c_str(), copy.c_str()) != 0 && !fs::copy_file(file, copy, error)) {
    throw Fault(fmt::format("{}: cannot replace: {}", file.string(), error.message()));
  }
  return {file, copy};
}

void make_removable(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (fs::is_directory(entry->symlink_status(ignored))) {
      make_removable(entry->path());
    }
  }
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t max_bytes) {
  // Non-blocking, so that a named pipe is refused and not waited for.
  const Descriptor in(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!in || ::fstat(in.get(), &status) != 0) {
    throw InputError(file, "cannot read: " + last_error());
  }
  if (!S_ISREG(status.st_mode)) {
    throw InputError(file, "not a regular file");
  }
  std::string bytes;
  bytes.reserve(std::min(static_cast<std::size_t>(status.st_size), max_bytes));
  std::array<char, 1 << 14> chunk{};
  while (std::max(bytes.size(), static_cast<std::size_t>(status.st_size)) <= max_bytes) {
    const auto count = ::read(in.get(), chunk.data(), chunk.size());
    if (count == 0) {
      return bytes;
    }
    if (count > 0) {
      bytes.append(chunk.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      throw InputError(file, "cannot read: " + last_error());
    }
  }
  throw InputError(file, fmt::format("larger than the limit of {} KB", max_bytes >> 10));
}

void write_file(const fs::path& file, std::string_view bytes) {
  create_parent(file);
  const Descriptor out = create(file);
  if (!out || !write_all(out, bytes)) {
    fail_to_write(file);
  }
}

void write_executable(const fs::path& file, std::string_view bytes) {
  write_file(file, bytes);
  if (::chmod(file.c_str(), 0755) != 0) {
    fail_to_write(file);
  }
}

void replace_file(const fs::path& file, std::string_view bytes, Flush flush) {
  create_parent(file);
  const fs::path draft = file.parent_path() / fmt::format(".draft-{}", ::gettid());
  const Descriptor out = create(draft);
  if (!out || !write_all(out, bytes) || (flush == Flush::now && ::fdatasync(out.get()) != 0) ||
      !take_place(draft, file)) {
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
    fail_to_write(file);
  }
}

void replace_files(const std::vector<Replacement>& replacements, const fs::path& spare) {
  std::vector<Replacement> undoing;
  try {
    for (Replacement each : replacements) {
      if (std::error_code ignored; !each.draft.empty() && fs::is_symlink(each.file, ignored)) {
        each.file = fs::weakly_canonical(each.file);
      }
      Replacement back = way_back(each.file, spare / std::to_string(undoing.size()));
      carry_out(each);
      undoing.push_back(std::move(back));
    }
  } catch (const std::exception&) {
    std::for_each(undoing.rbegin(), undoing.rend(), carry_out);
    throw;
  }
}

void flush_files(const std::vector<fs::path>& files) {
  const auto open = [](const fs::path& file) {
    return Descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  };
  // Start every write before waiting for any, so that the writes overlap.
  for (const fs::path& file : files) {
    ::sync_file_range(open(file).get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  }
  for (const fs::path& file : files) {
    if (const Descriptor kept = open(file); kept && ::fdatasync(kept.get()) != 0) {
      fail_to_write(file);
    }
  }
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  if (error) {
    throw InputError(folder, "cannot read: " + error.message());
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const auto resolved = [](const fs::path& given) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(given), error);
    return error ? fs::absolute(given) : real;
  };
  const fs::path relative = resolved(path).lexically_relative(resolved(folder));
  return !relative.empty() && *relative.begin() != "..";
}

bool is_runnable(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0;
}

std::vector<fs::path> find_programs(std::string_view name) {
  const char* search_path = std::getenv("PATH");
  std::vector<fs::path> found;
  for (const auto folder : split(search_path ? search_path : "/usr/bin:/bin", ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (candidate.is_absolute() && is_runnable(candidate)) {
      found.push_back(candidate);
    }
  }
  return found;
}

std::optional<fs::path> find_program(std::string_view name) {
  const auto found = find_programs(name);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

fs::path resource(const fs::path& name) {
  static const fs::path root =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib" / "grader";
  fs::path path = root / name;
  if (!fs::exists(path)) {
    throw Fault(path.string() + ": this part of the grader is missing; build or install it again");
  }
  return path;
}

TempDir::TempDir(const fs::path& parent, const std::string& prefix) {
  std::string pattern = (fs::absolute(parent) / prefix).string() + "XXXXXX";
  create_parent(pattern);
  if (::mkdtemp(pattern.data()) == nullptr) {
    fail_to_write(parent);
  }
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code error;
  fs::remove_all(path_, error);
  if (error) {
    make_removable(path_);
    fs::remove_all(path_, error);
  }
}

}  // namespace grader
