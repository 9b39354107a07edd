#pragma once

// The messages between the grader and a supervisor. The two are built together, so plain structs
// are sent as raw bytes: Settings to the supervisor, then Reports back. Any further message from
// the grader means "stop", and the end of the stream means that the grader has died.
//
// The supervisor of a template also accepts ForkRequests. Each carries a new socket for the forked
// job, which uses the same protocol without the Settings.

#include <sys/socket.h>
#include <sys/types.h>

#include <array>
#include <cerrno>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "grader/sandbox/parcel.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// The supervisor's end of the socket. Lower descriptors belong to the program.
inline constexpr int control_descriptor = 5;

enum class Mode { confine, run_trusted, sweep };

struct Settings {
  Mode mode = Mode::confine;
  Guards guards;
  int landlock_version = 0;  ///< The version to use, or 0 for none.
  Bytes memory;
  Bytes disk;
  bool may_fork = true;
  bool limit_address_space = false;
  bool large_stack = false;
  bool has_channel = false;
  bool is_template = false;  ///< See fork_server.hpp.
};

/// What a supervisor is to do. Paths are absolute. All but `settings` is passed as its arguments.
struct Plan {
  Settings settings;
  std::string scratch;
  std::vector<std::string> command_line;  ///< The program, then its arguments.
  std::vector<std::string> environment;
  std::vector<std::string> readable;
};

std::vector<std::string> to_arguments(const Plan& plan);
Plan to_plan(const Settings& settings, std::span<char* const> arguments);

/// A supervisor sends one report if and when the program starts, and a final one in any case.
struct Report {
  enum class Kind { started, ended, failed };
  Kind kind = Kind::ended;
  pid_t program = 0;
  Ending ending;
  Duration cpu{};
  Bytes peak_resident;
  Bytes peak_reserved;  ///< Address space when last seen; the kernel forgets it at exit.
  Bytes least_mapped;   ///< See memory_of().
  std::array<char, 512> failure{};
};

Report failure_report(const std::exception& error);

/// The line that a template sends the grader from its fork point.
inline constexpr std::string_view ready_to_fork = "ready to fork";

/// Carries a forked job's five streams and its control socket.
using ForkRequest = SocketMessage<char, control_descriptor + 1>;

/// Does nothing if the other side has gone, which the next receive_message() reveals.
template <class Message>
void send_message(int socket, const Message& message) {
  static_assert(std::is_trivially_copyable_v<Message>);
  ::send(socket, &message, sizeof message, MSG_NOSIGNAL);
}

/// Waits for a message. Nothing means that the other side has gone.
template <class Message>
std::optional<Message> receive_message(int socket) {
  Message message{};
  ssize_t size = 0;
  // If the peer left with a message unread, one ECONNRESET comes before the peer's last messages.
  do {
    size = ::recv(socket, &message, sizeof message, 0);
  } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
  return size == sizeof message ? std::optional(message) : std::nullopt;
}

}  // namespace grader::sandbox
