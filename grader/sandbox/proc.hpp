#pragma once

// Reads the state of a job from /proc. The job keeps running, so a process that is starting or
// ending may be missed, but none is counted twice.

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// One process of a job.
struct Member {
  pid_t pid = 0;
  /// The /proc folder of one of the process's living threads. The process's own folder shows no
  /// memory and no files once the first thread has exited.
  std::string folder;
  std::size_t threads = 0;
  bool alive = false;
  bool busy = false;  ///< A thread is running, or is waiting for a processor or the disk.
};

/// The descendants of a process, parents first.
std::vector<Member> descendants_of(pid_t ancestor);

std::size_t count_tasks(const std::vector<Member>& members);

struct Memory {
  std::size_t resident = 0;
  std::size_t mapped = 0;  ///< The part of `resident` that is pages of files.
  std::size_t peak_resident = 0;
  std::size_t peak_reserved = 0;
};

/// The processes' total memory. A peak is the highest of their own peaks and the current total.
///
/// After a fork, pages of files (such as library code) are not resident until they are used again.
/// So that a fork gets no extra room, each process is charged at least `least_mapped` for them.
Memory memory_of(const std::vector<Member>& members, Bytes least_mapped = {});

/// The CPU time of a process's threads, or nothing once it has been reaped. Opens no file.
std::optional<Duration> own_cpu(pid_t process);

/// The CPU time of the children that a process has reaped.
Duration reaped_cpu(pid_t process);

/// A file of /proc, or an empty string if its process has gone.
std::string read_proc(const std::string& file);

/// The names in a folder of /proc, or none if its process has gone.
std::vector<std::string> list_proc(const std::string& folder);

}  // namespace grader::sandbox
