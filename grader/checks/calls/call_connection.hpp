#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/checks/calls/call_server.hpp"
#include "grader/checks/calls/reply.hpp"
#include "grader/run/connection.hpp"

namespace grader {

/// A connection to a running CallServer, which speaks the call protocol.
class CallConnection : public Connection {
 public:
  CallConnection(const CallServer& program, const RunEnvironment& run_environment,
                 const sandbox::Limits& limits);

  /// Waits for the greeting, and asks the program to trace what the marking rules need. Discards
  /// what the program prints while it starts, which belongs to no step.
  void open();

  void send(const nlohmann::json& message);
  Reply receive(const steps::DecodeHook& handles);

 private:
  Failure explain_exit(int code) override;
  Failure explain_signal(int signal) override;
  Failure explain_unrunnable(int error) override;

  const CallServer& program_;
  bool greeted_ = false;
  bool overflowed_stack_ = false;
};

}  // namespace grader
