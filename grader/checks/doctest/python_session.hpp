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

/// The part for which a step runs, and where the step's evidence goes.
struct Client {
  const Part* part = nullptr;    ///< Supplies the tolerance.
  Evidence* evidence = nullptr;  ///< Null if the step does not count towards any rule.
};

/// Holds the process of a student's last session, for their next to reuse if it has kept no state.
struct Spare {
  std::unique_ptr<Connection> connection;
  bool knows_hidden_steps = false;
};

/// Everything needed to start a PythonSession.
struct SessionPlan {
  const RunContext& context;
  const Harness& harness;
  request::Setup setup;
  std::function<Client(const Step&)> client_of;
  StandIns* stand_ins = nullptr;
  std::vector<reply::Trouble>& set_aside;  ///< Collects each uncompilable definition once.

  // The next two are optional, and only save time.
  std::span<const Case> cases{};  ///< The cases to run, if other students are sent the same ones.
  Spare* spare = nullptr;         ///< Needs `cases`.

  Expectation expectation(const Case& where, const Step& step) const;
  std::string request_to_run(const Case& where, const Step& step,
                             const std::map<std::string, Withheld>& withheld) const;
};

/// One CPython process, which runs each step's source. Each case gets a new namespace, but keeps
/// the modules already imported.
class PythonSession : public Session {
 public:
  /// Throws Fault if Python does not start, since none of the student's code has run by then.
  explicit PythonSession(const SessionPlan& plan);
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
  void serve(const reply::Query& asked);
  void judge(const reply::Ended& ended, const Client& client, Attempt& attempt);
  bool has_right_output(const reply::Ended& ended, const Client& client);
  bool has_right_decision() const;

  const SessionPlan& plan_;
  const std::map<std::string, Withheld>& withheld_;
  std::span<const Translations::Requests> translated_;
  std::unique_ptr<Connection> connection_;
  const Case* case_ = nullptr;

  // These describe the last step.
  const Step* step_ = nullptr;
  std::string printed_;
  std::string shown_;  ///< What the example wrote itself, if the step failed.
  std::map<std::size_t, std::optional<QuestionResult>> decisions_;  ///< Empty if Python decided.
  std::string odd_value_;  ///< The repr of a value that was taken to equal no plain data.
  bool read_input_ = false;
};

}  // namespace grader::python
