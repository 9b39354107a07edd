#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grader/checks/doctest/withheld.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::python {

struct SessionPlan;

/// The assignment's examples, compiled once for the whole class by a process that never holds a
/// student's code. Thread-safe.
///
/// They are kept here, not in the process that sessions are forked from, so that a session learns
/// only the examples that it runs. What it is sent does not depend on who was graded first.
class Translations {
 public:
  struct Requests {
    /// For each step of a case, its run request with compiled code. Empty if it was not compiled.
    std::vector<std::string> by_step;
    bool are_contained = true;  ///< No step can tell a reused process from a new one.
  };

  /// Returns the requests for each of the plan's cases, or none if Python does not start. They stay
  /// valid as long as this object. Throws Fault.
  std::span<const Requests> of(const SessionPlan& plan, const sandbox::Limits& limits);

  /// The examples with withheld values, by source. Valid as long as this object. Throws Fault.
  const std::map<std::string, Withheld>& withheld(const SessionPlan& plan,
                                                  const sandbox::Limits& limits);

 private:
  std::mutex mutex_;
  std::optional<std::map<std::string, Withheld>> withheld_;
  std::map<std::string, std::vector<Requests>> known_;  ///< Keyed by all their inputs.
};

}  // namespace grader::python
