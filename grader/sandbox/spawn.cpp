// The only file that uses Boost.Process, which is slow to compile and varies between releases.

#include "grader/sandbox/spawn.hpp"

#include <fcntl.h>
#include <sys/select.h>
#include <unistd.h>

#include <csignal>
#include <numeric>
#include <utility>

// Boost.Process 1.81 uses these headers without including them.
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/posix/vfork_launcher.hpp>
#include <boost/process/v2/process.hpp>

#include "grader/sandbox/checked.hpp"

namespace grader::sandbox {
namespace {

using boost::system::error_code;

/// Keeps our signal handlers from running in a child that still shares our memory.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

/// A Boost.Process initializer. Its hooks run between vfork and exec, so they must not allocate.
struct InstallDescriptors {
  DescriptorTable table;
  volatile int& failure;

  error_code on_exec_setup(auto& /*launcher*/, const auto& /*program*/, const auto& /*argv*/) {
    // Copy every source above the table first, since a source may also be a destination.
    const int size = static_cast<int>(table.size());
    for (int& source : table) {
      source = ::fcntl(source, F_DUPFD_CLOEXEC, size);
    }
    int destination = 0;
    for (const int source : table) {
      if (::dup2(source, destination++) < 0) {
        return {errno, boost::system::system_category()};
      }
    }
    return {};
  }

  /// Exits before Boost can call exit(), which would run the grader's own destructors.
  void on_exec_error(auto& /*launcher*/, const auto& /*program*/, const auto& /*argv*/,
                     const error_code& error) {
    failure = error.value();
    ::_exit(127);
  }
};

}  // namespace

pid_t spawn(const std::filesystem::path& program, const std::vector<std::string>& arguments,
            const DescriptorTable& table, bool leak_descriptors) {
  // vfork costs the same however large the grader grows, and spares its other threads page faults.
  boost::process::v2::posix::vfork_launcher launcher;
  const std::array<const char*, 1> no_environment{};
  launcher.env = no_environment.data();
  launcher.fd_whitelist.resize(leak_descriptors ? FD_SETSIZE : table.size());
  std::iota(launcher.fd_whitelist.begin(), launcher.fd_whitelist.end(), 0);

  // Use a separate context, because the launcher tells a context's services that they have forked.
  boost::asio::io_context context;
  const SignalsBlocked blocked;
  volatile int failure = 0;
  error_code error;
  try {
    auto child = launcher(context.get_executor(), error, program, arguments,
                          InstallDescriptors{table, failure});
    if (error || failure != 0) {
      if (launcher.pid > 0 && !child.is_open()) {
        ::waitpid(launcher.pid, nullptr, 0);
      }
      fail_to("start " + program.string(), error ? error.value() : failure);
    }
    return child.detach().id();
  } catch (const boost::system::system_error& thrown) {
    fail_to("follow " + program.string(), thrown.code().value());
  }
}

}  // namespace grader::sandbox
