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
/// student's code. Usable from any thread.
///
/// They are kept here and not in the process that is forked, so that a session still learns only
/// the examples that it runs. And what it is sent does not depend on who was graded first.
class Translations {
 public:
  struct Requests {
    /// To run each of a case's steps, with its code. Empty for one that has not been translated.
    std::vector<std::string> by_step;
    bool are_contained = true;  ///< None could tell a process that has been used from a new one.
  };

  /// For each of the plan's cases, or for none if Python does not start. They last
  /// as long as this object. Throws Fault.
  std::span<const Requests> of(const SessionPlan& plan, const sandbox::Limits& limits);

  /// By the source of each step that has any. They last as long as this object. Throws Fault.
  const std::map<std::string, Withheld>& withheld(const SessionPlan& plan,
                                                  const sandbox::Limits& limits);

 private:
  std::mutex mutex_;
  std::optional<std::map<std::string, Withheld>> withheld_;
  std::map<std::string, std::vector<Requests>> known_;  ///< By all that they were made from.
};

}  // namespace grader::python
