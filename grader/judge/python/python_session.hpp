#pragma once

#include <functional>
#include <optional>

#include "grader/judge/connection.hpp"
#include "grader/judge/evidence.hpp"
#include "grader/judge/part_run.hpp"
#include "grader/judge/python/harness.hpp"
#include "grader/judge/python/reply.hpp"
#include "grader/judge/python/requests.hpp"
#include "grader/judge/python/translations.hpp"
#include "grader/judge/session.hpp"

namespace grader::python {

/// On whose behalf a step runs.
struct Client {
  const Part* part = nullptr;    ///< Gives the tolerance.
  Evidence* evidence = nullptr;  ///< Null if the step is no evidence for any rule.
};

/// All that a process is started from.
struct Plan {
  const Hearing& hearing;
  const Harness& harness;
  request::Setup setup;
  std::function<Client(const Step&)> client_of;
  StandIns* stand_ins = nullptr;
  std::vector<reply::Trouble>& set_aside;  ///< Gets each definition that does not compile, once.
  bool is_for_everyone = false;            ///< Other students will be sent the same cases.
};

/// One CPython, which runs each step's source. A step of a new case gets a new namespace, and the
/// same modules.
class PythonSession : public Session {
 public:
  /// Throws Fault if it does not start: none of the student's code has run by then.
  explicit PythonSession(const Plan& plan);

  Attempt replay(const Case& where, const Step& step) override;

 private:
  sandbox::Usage turn_usage() override { return connection_.process().turn_usage(); }
  void describe(Attempt& attempt) override;

  void open(const Case& where);
  void send_run(const Step& step, const Part* part);
  reply::Ended await(Evidence* evidence = nullptr);
  void hear(const reply::Event& event, Evidence* evidence);
  void serve(const reply::Call& asked);
  void judge(const reply::Ended& ended, const Client& client, Attempt& attempt);

  const Plan& plan_;
  Connection connection_;
  const Case* case_ = nullptr;
  const Translations::Table* translated_ = nullptr;  ///< Of that case.
  std::string printed_;
  bool read_input_ = false;
};

}  // namespace grader::python
