#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/tools/review/session.hpp"

namespace grader::review {

/// Serves the marking page on 127.0.0.1.
///
/// Other users of the machine can reach that address, and so can any site that the teacher's
/// browser has open. So every path starts with a random token, the Host header must name this
/// server, which defeats DNS rebinding, and a change must come from this server's own Origin. The
/// token is in no cookie, since a browser sends those to every port of a host.
class MarkingServer {
 public:
  /// Starts to serve. Port 0 means any free one. `grade_options` are for choose_file(). Throws
  /// InputError if the port is taken.
  MarkingServer(MarkingSession& session, int port, std::vector<std::string> grade_options);

  /// Waits for the requests in progress.
  ~MarkingServer();

  std::string address() const;

  /// An address that leads to the page only once. It may be put on a command line, which every user
  /// of the machine can read.
  std::string invitation() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace grader::review
