#include "grader/sandbox/fitness.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <system_error>

#include "grader/sandbox/proc.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::sandbox {
namespace {

/// Whether a line of /proc/PID/maps is memory that forks could talk through. A file that still
/// exists outside the scratch folder was opened read-only, as the C library's locales are.
bool is_shared_memory(std::string_view mapping, std::string_view scratch) {
  const std::string_view modes = mapping.substr(mapping.find(' ') + 1, 4);
  return modes.ends_with('s') && (modes[1] == 'w' || mapping.ends_with(" (deleted)") ||
                                  mapping.find(scratch) != std::string_view::npos);
}

}  // namespace

bool shares_nothing(pid_t process, const fs::path& scratch) {
  const std::string folder = "/proc/" + std::to_string(process);
  const std::string maps = read_proc(folder + "/maps");
  std::error_code ignored;
  return list_proc(folder + "/task").size() == 1 && descendants_of(process).empty() &&
         list_proc(folder + "/fd").size() == control_descriptor && !maps.empty() &&
         fs::equivalent(folder + "/cwd", scratch, ignored) &&
         std::ranges::none_of(lines_of(maps), [&](std::string_view mapping) {
           return is_shared_memory(mapping, scratch.native());
         });
}

FolderState state_of_folder(const fs::path& folder) {
  FolderState state;
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(folder, ignored), end; entry != end;
       entry.increment(ignored)) {
    state[entry->path()] = {entry->file_size(ignored), entry->last_write_time(ignored)};
  }
  return state;
}

}  // namespace grader::sandbox
