#include "grader/sandbox/supervisor/forks.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/proc.hpp"
#include "grader/sandbox/supervisor/filter.hpp"
#include "grader/sandbox/supervisor/fork_protocol.hpp"
#include "grader/sandbox/supervisor/landlock.hpp"
#include "grader/sandbox/supervisor/watch.hpp"

namespace grader::sandbox {
namespace {

using Ends = std::array<Descriptor, control_descriptor>;

Plan childs_plan(Plan plan) {
  plan.settings.is_template = false;
  return plan;
}

Confinement confinement_for(const Settings& settings) {
  return {.has_ruleset = settings.landlock_version > 0,
          .filter = settings.guards.filter ? ungated_filter(settings) : CompiledFilter()};
}

class Forks {
 public:
  Forks(const Plan& plan, Job& original, const Descriptor& orders)
      : plan_(childs_plan(plan)),
        original_(original),
        orders_(orders),
        confinement_(confinement_for(plan_.settings)),
        mapped_{memory_of({{.folder = "/proc/" + std::to_string(original.program())}}).mapped} {}

  /// Forks one job, watches it until it ends, and returns the final report.
  Report run(Ends ends, const Descriptor& grader) {
    const pid_t child = fork(std::move(ends));
    send_message(grader.get(),
                 Report{.kind = Report::Kind::started, .program = child, .least_mapped = mapped_});
    Watch watch(plan_, original_.gate(), original_.program(), mapped_);
    std::optional<ChildEvent> death;
    watch.keep(grader.get(), orders_.get(), [&] {
      death = receive(ChildEvent::Kind::death);
      return true;
    });
    if (!death) {
      ::kill(child, SIGKILL);
      death = receive(ChildEvent::Kind::death);
    }
    return watch.account(death->code, death->usage);
  }

 private:
  pid_t fork(Ends ends) {
    const Descriptor scratch(checked(
        ::open(plan_.scratch.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), "open " + plan_.scratch));
    const Descriptor ruleset = confinement_.has_ruleset ? make_ruleset(plan_) : Descriptor();
    ForkOrder order{confinement_};
    std::ranges::transform(ends, order.descriptors.begin(), &Descriptor::get);
    order.descriptors[scratch_position] = scratch.get();
    order.descriptors[ruleset_position] = (ruleset ? ruleset : scratch).get();
    if (!order.send(orders_.get())) {
      fail_to("reach its fork server");
    }
    return receive(ChildEvent::Kind::birth).child;
  }

  ChildEvent receive(ChildEvent::Kind expected) const {
    const auto event = receive_message<ChildEvent>(orders_.get());
    if (event && event->kind == ChildEvent::Kind::failure) {
      fail_to("fork a confined process", event->code);
    }
    if (!event || event->kind != expected) {
      throw Fault("the sandbox's fork server was killed");
    }
    return *event;
  }

  Plan plan_;
  Job& original_;
  const Descriptor& orders_;
  Confinement confinement_;
  Bytes mapped_;
};

}  // namespace

Descriptor connect_template() {
  std::array<int, 2> pair{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair.data()), "make a socket");
  Descriptor ours(pair[0]);
  const Descriptor theirs(pair[1]);
  checked(::dup2(theirs.get(), orders_descriptor), "connect a fork server");
  return ours;
}

void serve_forks(const Plan& plan, Job& original, const Descriptor& orders) {
  std::optional<Forks> forks;
  ForkRequest request;
  while (original.await_grader() && request.receive(control_descriptor)) {
    const Descriptor grader(request.descriptors[control_descriptor]);
    Ends ends;
    std::ranges::transform(std::span(request.descriptors).first(ends.size()), ends.begin(),
                           [](int number) { return Descriptor(number); });
    try {
      if (!forks) {
        forks.emplace(plan, original, orders);
      }
      send_message(grader.get(), forks->run(std::move(ends), grader));
    } catch (const std::exception& error) {
      original.kill_and_reap();
      send_message(grader.get(), failure_report(error));
      throw;
    }
  }
}

}  // namespace grader::sandbox
