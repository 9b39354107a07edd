#include "grader/sandbox/supervisor/filter.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/supervisor/scratch.hpp"

namespace grader::sandbox {
namespace {

unsigned variant_for(const Settings& settings) {
  // A filter knows only the first process's id. Landlock 6 keeps signals within the whole job.
  const bool may_signal_others =
      (settings.may_fork && settings.landlock_version >= 6) || settings.is_template;
  // Landlock controls truncation from version 3.
  return (settings.landlock_version >= 3 ? filter_option::may_truncate : 0) |
         (may_signal_others ? filter_option::may_signal_others : 0) |
         (settings.may_fork ? filter_option::may_fork : 0) |
         (settings.is_template ? filter_option::is_template : 0);
}

}  // namespace

Descriptor apply_filter(const Settings& settings) {
  if (settings.guards.task_limit) {
    CompiledFilter gated = compiled_filters.at(variant_for(settings) | filter_option::is_gated);
    const sock_fprog program = gated.bind_to_caller();
    const long gate =
        ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
    if (gate >= 0) {
      return Descriptor(static_cast<int>(gate));
    }
  }
  CompiledFilter ungated = ungated_filter(settings);
  const sock_fprog program = ungated.bind_to_caller();
  checked(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "load its seccomp filter");
  return Descriptor();
}

const CompiledFilter& ungated_filter(const Settings& settings) {
  return compiled_filters.at(variant_for(settings));
}

void answer_gate(const Descriptor& gate, bool admit, const std::string& scratch) {
  // Either ioctl fails if the waiting task was killed or interrupted, and then it needs no answer.
  seccomp_notif request{};
  if (::ioctl(gate.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) {
    seccomp_notif_resp response{.id = request.id};
    if (request.data.nr == SYS_fchmod) {
      make_usable(static_cast<pid_t>(request.pid), static_cast<int>(request.data.args[0]), scratch);
    } else if (admit) {
      response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    } else {
      response.error = -EAGAIN;
    }
    ::ioctl(gate.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace grader::sandbox
