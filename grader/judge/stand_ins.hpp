#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// The reference's answers, by the step that asked.
using Recordings = std::map<const Step*, std::vector<StandIn>>;

/// Answers, from the reference's recordings, the calls that a part's steps make to other parts'
/// functions. So a wrong function costs its own part, and not those that use it to build input.
class StandIns {
 public:
  /// With `recordings`, those take the place of the case files' own, and record() adds to them.
  StandIns(const Assignment& assignment, const Part& part, Recordings* recordings);

  void begin_step(const Step& step);

  bool applies_to(const steps::Callee& callee) const;

  /// A copy of the answer to this call, if there is one. Equal calls get theirs in order.
  std::optional<Answer> find(const std::string& function, const steps::Values& arguments);

  /// Keeps a real call's answer, if it is plain data and could be anybody's input.
  void record(const Declaration& function, const steps::Values& arguments, const Answer& answer);

  bool is_recording() const { return recordings_ != nullptr; }

 private:
  const Assignment& assignment_;
  const Part& part_;
  Recordings* recordings_;
  const Step* step_ = nullptr;
  std::set<std::size_t> used_;
};

}  // namespace grader
