#pragma once

// What the grader and a supervisor say to each other. They are built together, so plain structs
// cross their socket as they are: Settings one way, then Reports the other. Any further message
// from the grader means "stop", and the end of the stream means that the grader has died.
//
// The supervisor of a template also takes ForkRequests. Each brings a socket for that job alone, on
// which the same is said as for any job, but for the Settings.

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

/// The supervisor's end of the socket. The descriptors below it are the program's.
inline constexpr int control_descriptor = 5;

enum class Duty { confine, run_trusted, sweep };

struct Settings {
  Duty duty = Duty::confine;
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

/// A supervisor's orders. Paths are absolute. All but the settings travel as its arguments.
struct Plan {
  Settings settings;
  std::string scratch;
  std::vector<std::string> command_line;  ///< The program, then its arguments.
  std::vector<std::string> environment;
  std::vector<std::string> readable;
};

std::vector<std::string> to_arguments(const Plan& plan);
Plan to_plan(const Settings& settings, std::span<char* const> arguments);

/// A supervisor reports when the program has started, if it does, and then once more.
struct Report {
  enum class Kind { started, ended, failed };
  Kind kind = Kind::ended;
  pid_t program = 0;
  Ending ending;
  Duration cpu{};
  Bytes peak_resident;
  Bytes peak_reserved;  ///< Address space, as last seen: the kernel keeps no record after death.
  Bytes least_mapped;   ///< See memory_of().
  std::array<char, 512> failure{};
};

Report failure_report(const std::exception& error);

/// The line that a template sends the grader from its fork point.
inline constexpr std::string_view ready_to_fork = "ready to fork";

/// Carries what a supervisor of the job's own would have had as its descriptors.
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
  // A side that leaves with a message unread causes one ECONNRESET, ahead of its own last words.
  do {
    size = ::recv(socket, &message, sizeof message, 0);
  } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
  return size == sizeof message ? std::optional(message) : std::nullopt;
}

}  // namespace grader::sandbox
