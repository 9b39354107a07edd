#pragma once

// Messages that carry descriptors. Nothing here allocates, so a fork server's template may use it.

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <type_traits>

namespace grader::sandbox {

template <class Message, std::size_t count>
struct SocketMessage {
  static_assert(std::is_trivially_copyable_v<Message>);

  Message message{};
  std::array<int, count> descriptors{};

  /// Returns false if the other side has gone.
  bool send(int socket) {
    Envelope envelope(message);
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_len = CMSG_LEN(sizeof descriptors);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), descriptors.data(), sizeof descriptors);
    return ::sendmsg(socket, &envelope.header, MSG_NOSIGNAL) >= 0;
  }

  /// Waits for a message, whose descriptors the caller then owns. Returns false if the other side
  /// has gone or has sent something of another shape.
  bool receive(int socket) {
    Envelope envelope(message);
    ssize_t size = 0;
    do {
      size = ::recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC);
    } while (size < 0 && errno == EINTR);
    const cmsghdr* rights = size == sizeof message ? CMSG_FIRSTHDR(&envelope.header) : nullptr;
    if (rights == nullptr || rights->cmsg_len != CMSG_LEN(sizeof descriptors)) {
      return false;
    }
    std::memcpy(descriptors.data(), CMSG_DATA(rights), sizeof descriptors);
    return true;
  }

 private:
  struct Envelope {
    explicit Envelope(Message& content) : data{&content, sizeof content} {}

    iovec data;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(count * sizeof(int))> control{};
    msghdr header{.msg_iov = &data,
                  .msg_iovlen = 1,
                  .msg_control = control.data(),
                  .msg_controllen = control.size()};
  };
};

}  // namespace grader::sandbox
