#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "grader/checks/doctest/harness.hpp"
#include "grader/checks/doctest/reply.hpp"
#include "grader/checks/doctest/requests.hpp"
#include "grader/checks/doctest/translations.hpp"
#include "grader/run/connection.hpp"
#include "grader/run/context.hpp"
#include "grader/run/evidence.hpp"
#include "grader/run/session.hpp"

namespace grader::python {

/// On whose behalf a step runs.
struct Client {
  const Part* part = nullptr;    ///< Gives the tolerance.
  Evidence* evidence = nullptr;  ///< Null if the step is no evidence for any rule.
};

/// Where a student's session leaves its process, for their next to take if it is as good as new.
struct Spare {
  std::unique_ptr<Connection> connection;
  bool knows_hidden_steps = false;
};

/// All that a process is started from.
struct SessionPlan {
  const RunContext& context;
  const Harness& harness;
  request::Setup setup;
  std::function<Client(const Step&)> client_of;
  StandIns* stand_ins = nullptr;
  std::vector<reply::Trouble>& set_aside;  ///< Gets each definition that does not compile, once.

  // These two only save time.
  std::span<const Case> cases{};  ///< What it will run, if other students will be sent the same.
  Spare* spare = nullptr;         ///< Needs `cases`.

  Expectation expectation(const Case& where, const Step& step) const;
  std::string request_to_run(const Case& where, const Step& step,
                             const std::map<std::string, Withheld>& withheld) const;
};

/// One CPython, which runs each step's source. A step of a new case gets a new namespace, and the
/// same modules.
class PythonSession : public Session {
 public:
  /// Throws Fault if it does not start: none of the student's code has run by then.
  explicit PythonSession(const SessionPlan& plan);
  PythonSession(const PythonSession&) = delete;
  PythonSession& operator=(const PythonSession&) = delete;
  ~PythonSession() override;

  Attempt replay(const Case& where, const Step& step) override;

 private:
  sandbox::Usage turn_usage() override { return connection_->process().turn_usage(); }
  void describe(Attempt& attempt) override;
  Expectation expectation(const Case& where, const Step& step) const override;

  bool take_spare(const std::string& set_up);
  void start(const std::string& set_up);
  void send_run(const Case& where, const Step& step);
  reply::Ended await(Evidence* evidence = nullptr);
  void handle(const reply::Observation& event, Evidence* evidence);
  void serve(const reply::StandInCall& asked);
  void serve(const reply::Question& asked);
  void judge(const reply::Ended& ended, const Client& client, Attempt& attempt);
  bool has_right_output(const reply::Ended& ended, const Client& client);
  bool has_right_decision() const;

  const SessionPlan& plan_;
  const std::map<std::string, Withheld>& withheld_;
  std::span<const Translations::Requests> translated_;
  std::unique_ptr<Connection> connection_;
  const Case* case_ = nullptr;

  // Of the last step.
  const Step* step_ = nullptr;
  std::string printed_;
  std::string shown_;  ///< What the example wrote itself, if the step failed.
  std::map<std::size_t, std::optional<Decision>> decisions_;  ///< None where Python was told.
  std::string odd_value_;  ///< The spelling of one that was taken to equal no plain data.
  bool read_input_ = false;
};

}  // namespace grader::python
