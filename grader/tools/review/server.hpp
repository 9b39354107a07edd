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
struct MarkingServer {
  /// Stops serving, and waits for the requests in progress.
  virtual ~MarkingServer() = default;

  std::string address;

  /// An address that leads to the page only once. It may be put on a command line, which every user
  /// of the machine can read.
  std::string invitation;
};

/// Starts to serve. Port 0 means any free one. `grade_options` are for choose_file(). Throws
/// InputError if the port is taken.
std::unique_ptr<MarkingServer> serve(MarkingSession& session, int port,
                                     std::vector<std::string> grade_options);

}  // namespace grader::review
