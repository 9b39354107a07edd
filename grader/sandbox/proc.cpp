#include "grader/sandbox/proc.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <memory>
#include <string_view>

#include "grader/util/descriptor.hpp"

namespace grader::sandbox {
namespace {

std::string folder_of(pid_t process) {
  return "/proc/" + std::to_string(process);
}

/// Removes and returns the first word of a text.
std::string_view take_word(std::string_view& text) {
  constexpr std::string_view spaces = " \t\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(spaces));
  text.remove_prefix(word.size());
  return word;
}

std::size_t to_number(std::string_view word) {
  std::size_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

/// A field of a `stat` file, numbered as in proc(5). The second is a name that the program chose,
/// which may hold spaces and brackets.
std::string_view stat_field(std::string_view stat, int number) {
  stat.remove_prefix(stat.rfind(')') + 1);
  for (int skipped = 3; skipped < number; ++skipped) {
    take_word(stat);
  }
  return take_word(stat);
}

std::size_t status_bytes(std::string_view status, std::string_view label) {
  const auto start = status.find(label);
  if (start == std::string_view::npos) {
    return 0;
  }
  status.remove_prefix(start + label.size());
  return to_number(take_word(status)) << 10;
}

/// Looks at each thread of a process, and appends to `found` the children that are not yet in it.
Member visit(pid_t process, std::vector<pid_t>& found) {
  Member member{.pid = process, .folder = folder_of(process)};
  const std::string tasks = member.folder + "/task/";
  for (const std::string& thread : list_proc(tasks)) {
    const std::string folder = tasks + thread;
    const std::string stat = read_proc(folder + "/stat");
    const std::string_view state = stat_field(stat, 3);
    ++member.threads;
    member.busy = member.busy || state == "R" || state == "D";
    if (!member.alive && !state.empty() && state != "Z" && state != "X") {
      member.alive = true;
      member.folder = folder;
    }
    const std::string children = read_proc(folder + "/children");
    std::string_view rest = children;
    while (const auto child = static_cast<pid_t>(to_number(take_word(rest)))) {
      if (std::ranges::find(found, child) == found.end()) {
        found.push_back(child);
      }
    }
  }
  return member;
}

}  // namespace

std::vector<Member> descendants_of(pid_t ancestor) {
  std::vector<pid_t> found;
  visit(ancestor, found);
  std::vector<Member> members;
  while (members.size() < found.size()) {
    members.push_back(visit(found[members.size()], found));
  }
  return members;
}

std::size_t count_tasks(const std::vector<Member>& members) {
  std::size_t tasks = 0;
  for (const Member& member : members) {
    tasks += member.threads;
  }
  return tasks;
}

Memory memory_of(const std::vector<Member>& members, Bytes least_mapped) {
  Memory memory;
  for (const Member& member : members) {
    const std::string status = read_proc(member.folder + "/status");
    // Page tables count too: reading untouched pages that lie far apart uses no other memory.
    for (const char* label : {"\nVmRSS:", "\nVmSwap:", "\nVmPTE:"}) {
      memory.resident += status_bytes(status, label);
    }
    const std::size_t mapped = status_bytes(status, "\nRssFile:");
    const std::size_t left_out = mapped == 0 ? 0 : std::max(mapped, least_mapped.count) - mapped;
    memory.mapped += mapped;
    memory.resident += left_out;
    memory.peak_resident =
        std::max({memory.peak_resident, memory.resident, status_bytes(status, "\nVmHWM:")});
    memory.peak_reserved = std::max(memory.peak_reserved, status_bytes(status, "\nVmPeak:"));
  }
  return memory;
}

std::optional<Duration> own_cpu(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
    return std::nullopt;
  }
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Duration reaped_cpu(pid_t process) {
  const std::string stat = read_proc(folder_of(process) + "/stat");
  const auto ticks = to_number(stat_field(stat, 16)) + to_number(stat_field(stat, 17));
  return Duration(std::chrono::seconds(ticks)) / ::sysconf(_SC_CLK_TCK);
}

std::string read_proc(const std::string& file) {
  const Descriptor in(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = ::read(in.get(), chunk.data(), chunk.size())) > 0;) {
    text.append(chunk.data(), static_cast<std::size_t>(size));
  }
  return text;
}

std::vector<std::string> list_proc(const std::string& folder) {
  const auto close = [](DIR* stream) { ::closedir(stream); };
  const std::unique_ptr<DIR, decltype(close)> stream(::opendir(folder.c_str()));
  std::vector<std::string> names;
  while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
    if (entry->d_name[0] != '.') {
      names.emplace_back(entry->d_name);
    }
  }
  return names;
}

}  // namespace grader::sandbox
