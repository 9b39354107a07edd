#include "grader/sandbox/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "grader/sandbox/checked.hpp"

namespace grader::sandbox {
namespace {

constexpr std::size_t last_words_size = 512;
constexpr std::size_t first_words_size = 8192;

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor non_blocking(Descriptor end) {
  checked(::fcntl(end.get(), F_SETFL, O_NONBLOCK), "set up a pipe");
  return end;
}

Descriptor open_file(const std::filesystem::path& file, int flags) {
  return Descriptor(
      checked(::open(file.c_str(), flags | O_CLOEXEC, 0600), "open " + file.string()));
}

}  // namespace

Supervisor::Ends Streams::open(bool with_channel, const Redirections& files) {
  const auto connect = [](Inlet& inlet) {
    Pipe pipe = make_pipe();
    inlet.pipe = non_blocking(std::move(pipe.reader));
    return std::move(pipe.writer);
  };
  Supervisor::Ends ends;
  if (!files.input.empty()) {
    ends[0] = open_file(files.input, O_RDONLY);
  }
  if (!files.output.empty()) {
    spool_ = open_file(files.output, O_WRONLY | O_CREAT | O_TRUNC);
  }
  ends[1] = connect(out_);
  ends[2] = connect(err_);
  if (with_channel) {
    Pipe pipe = make_pipe();
    request_pipe_ = non_blocking(std::move(pipe.writer));
    spare_reader_ =
        Descriptor(checked(::fcntl(pipe.reader.get(), F_DUPFD_CLOEXEC, 0), "set up a pipe"));
    ends[3] = std::move(pipe.reader);
    ends[4] = connect(replies_);
  }
  return ends;
}

void Streams::allow(Bytes output) {
  allowance_ = output.count;
  received_ = 0;
  last_words_.clear();
}

void Streams::queue(std::string_view line) {
  requests_.append(line).push_back('\n');
  flush_requests();
}

Streams::Activity Streams::wait(int other, Duration timeout, bool heed_output) const {
  std::array<pollfd, 5> watched{{
      {.fd = other, .events = POLLIN},
      {.fd = heed_output ? out_.pipe.get() : -1, .events = POLLIN},
      {.fd = heed_output ? err_.pipe.get() : -1, .events = POLLIN},
      {.fd = replies_.pipe.get(), .events = POLLIN},
      {.fd = requests_.empty() ? -1 : request_pipe_.get(), .events = POLLOUT},
  }};
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
  const int ready = ::poll(watched.data(), watched.size(), static_cast<int>(milliseconds));
  if (ready < 0 && errno != EINTR) {
    fail_to("wait for a program");
  }
  const bool other_ready = watched[0].revents != 0;
  return {.pipes = ready > (other_ready ? 1 : 0), .other = other_ready};
}

void Streams::transfer() {
  flush_requests();

  // Read replies first. Whatever was printed before a reply is then in its pipe, and is read below.
  replies_.bytes.erase(0, std::exchange(line_start_, 0));
  const std::size_t searched = has_line() ? 0 : replies_.bytes.size();
  drain(replies_);
  line_end_ = replies_.bytes.find('\n', searched);

  drain(out_);
  const std::size_t seen = err_.bytes.size();
  drain(err_);
  last_words_.append(err_.bytes, seen);
  last_words_.erase(0, last_words_.size() - std::min(last_words_.size(), last_words_size));
  if (spool_) {
    err_.bytes.resize(std::min(err_.bytes.size(), first_words_size));
  }
}

std::string Streams::take_line() {
  std::string line = replies_.bytes.substr(line_start_, line_end_ - line_start_);
  line_start_ = line_end_ + 1;
  line_end_ = replies_.bytes.find('\n', line_start_);
  return line;
}

std::string Streams::take_out() {
  return std::exchange(out_.bytes, {});
}

std::string Streams::take_err() {
  return std::exchange(err_.bytes, {});
}

void Streams::drain(Inlet& inlet) {
  std::array<char, 1 << 16> chunk;
  // Read once even after an overflow, so that a flood on one stream does not hide the others.
  while (inlet.pipe) {
    const ssize_t result = ::read(inlet.pipe.get(), chunk.data(), chunk.size());
    if (result == 0) {
      inlet.pipe = Descriptor();
    }
    const auto size = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
    const std::size_t room = allowance_ - std::min(allowance_, inlet.bytes.size());
    inlet.bytes.append(chunk.data(), std::min(size, room));
    // A reply cannot be truncated, so one that does not fit overflows, whichever turn it began in.
    received_ = size > room && &inlet == &replies_ ? allowance_ + 1 : received_ + size;
    if (spool_ && &inlet == &out_) {
      spool();
    }
    // When output goes to a file, the allowance may be too big to buffer. The next call reads on.
    if (size < chunk.size() || overflowed() || (spool_ && &inlet == &err_)) {
      return;
    }
  }
}

void Streams::spool() {
  for (std::string_view rest = out_.bytes; !rest.empty();) {
    const ssize_t written = ::write(spool_.get(), rest.data(), rest.size());
    if (written < 0 && errno != EINTR) {
      fail_to("keep a program's output");
    }
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  out_.bytes.clear();
}

void Streams::flush_requests() {
  if (requests_.empty()) {
    return;
  }
  const std::string_view rest = std::string_view(requests_).substr(requests_sent_);
  const ssize_t result = ::write(request_pipe_.get(), rest.data(), rest.size());
  requests_sent_ += static_cast<std::size_t>(std::max<ssize_t>(result, 0));
  if (requests_sent_ == requests_.size()) {
    requests_.clear();
    requests_sent_ = 0;
  }
}

}  // namespace grader::sandbox
