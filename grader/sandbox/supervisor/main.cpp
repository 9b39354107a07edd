// The supervisor: starts one job, watches it, and leaves nothing of it behind. See ../sandbox.hpp.

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <span>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/supervisor/forks.hpp"
#include "grader/sandbox/supervisor/job.hpp"
#include "grader/sandbox/supervisor/scratch.hpp"

namespace grader::sandbox {
namespace {

/// Closes the supervisor's copies of the pipes, so the grader sees when the program closes them.
void close_streams() {
  for (int descriptor = 0; descriptor < control_descriptor; ++descriptor) {
    ::close(descriptor);
  }
}

bool grader_has_died() {
  pollfd control{.fd = control_descriptor};
  return ::poll(&control, 1, 0) > 0;  // poll reports a hang-up even with no events requested.
}

Report run_job(const Plan& plan) {
  const Descriptor orders = plan.settings.is_template ? connect_template() : Descriptor();
  Job job(plan);
  close_streams();
  if (job.is_running()) {
    send_message(control_descriptor,
                 Report{.kind = Report::Kind::started, .program = job.program()});
    job.watch();
    if (orders) {
      serve_forks(plan, job, orders);
    }
  }
  if (!plan.settings.guards.reaping && grader_has_died()) {
    ::_exit(0);
  }
  return job.finish();
}

Report stand_by() {
  send_message(control_descriptor, Report{.kind = Report::Kind::started});
  receive_message<char>(control_descriptor);
  return {};
}

Report carry_out(const Plan& plan) {
  try {
    checked(::setsid(), "leave the grader's session");
    checked(::fcntl(control_descriptor, F_SETFD, FD_CLOEXEC), "hide its socket");
    return plan.settings.mode == Mode::sweep ? stand_by() : run_job(plan);
  } catch (const std::exception& error) {
    return failure_report(error);
  }
}

}  // namespace
}  // namespace grader::sandbox

int main(int argc, char** argv) {
  using namespace grader::sandbox;
  const auto settings = receive_message<Settings>(control_descriptor);
  if (!settings || argc < 2) {
    std::fputs("This program is part of grader, which starts it when needed.\n", stderr);
    return 2;
  }
  const Plan plan = to_plan(*settings, std::span(argv + 1, argv + argc));
  const Report report = carry_out(plan);
  if (grader_has_died() && !plan.scratch.empty()) {
    sweep(plan.scratch);
  }
  send_message(control_descriptor, report);
}
