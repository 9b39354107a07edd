#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "grader/sandbox/sandbox.hpp"
#include "grader/sandbox/supervisor.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// The pipes between the grader and a program. Only wait() blocks, and no buffer grows past the
/// output allowance.
class Streams {
 public:
  /// See Command. Either may be empty.
  struct Redirections {
    std::filesystem::path input;
    std::filesystem::path output;
  };

  /// Makes the pipes, and returns the program's ends of them.
  Supervisor::Ends open(bool with_channel, const Redirections& files);

  /// Sets the output allowance, and resets the count of output to zero.
  void allow(Bytes output);
  bool overflowed() const { return received_ > allowance_; }

  void queue(std::string_view line);

  struct Activity {
    bool pipes = false;
    bool other = false;
  };
  /// Waits until a pipe or the descriptor `other` is ready, or the time is up.
  Activity wait(int other, Duration timeout, bool heed_output = true) const;

  /// Reads and writes whatever the pipes allow without blocking.
  void transfer();

  bool has_line() const { return line_end_ != std::string::npos; }
  std::string take_line();
  std::string take_out();
  std::string take_err();

  /// Whether the program had a channel to answer on, and has closed it.
  bool hung_up() const { return request_pipe_ && !replies_.pipe; }

  /// The end of this turn's standard error, even if take_err() has already returned it.
  std::string_view last_words() const { return last_words_; }

 private:
  struct Inlet {
    Descriptor pipe;
    std::string bytes;
  };

  void drain(Inlet& inlet);
  void spool();
  void flush_requests();

  Inlet out_;
  Inlet err_;
  Inlet replies_;
  Descriptor spool_;  ///< The file that standard output goes to, if any.
  std::size_t line_start_ = 0;
  std::size_t line_end_ = std::string::npos;
  std::string last_words_;
  std::size_t allowance_ = 0;
  std::size_t received_ = 0;

  Descriptor request_pipe_;
  Descriptor spare_reader_;  ///< Keeps a reader on the request pipe, so writes never raise SIGPIPE.
  std::string requests_;
  std::size_t requests_sent_ = 0;
};

}  // namespace grader::sandbox
