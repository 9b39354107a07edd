#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/checks/calls/call_server.hpp"
#include "grader/checks/calls/reply.hpp"
#include "grader/run/connection.hpp"

namespace grader {

/// A running CallServer, and the call protocol that it speaks.
class CallConnection : public Connection {
 public:
  CallConnection(const CallServer& program, const RunEnvironment& run_environment,
                 const sandbox::Limits& limits);

  /// Waits for the greeting, and asks for the evidence that the rules need. What the program prints
  /// while it starts belongs to no step.
  void open();

  /// Has the program execute itself again, and opens it. That leaves nothing of what it has done,
  /// at a third of the cost of a new sandbox. False if it cannot; this is then of no more use.
  bool restart(const sandbox::Limits& limits);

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
