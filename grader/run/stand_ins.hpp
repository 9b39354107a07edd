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

  /// The names of the functions that it applies to.
  std::vector<std::string> functions() const;

  /// Null unless it is one of those.
  const Declaration* declaration_of(const std::string& function) const;

  /// Whether it may answer, or record, one of the step's calls.
  bool bear_on(const Step& step) const;

  /// Whether a step only shows that other parts' functions throw. No stand-in can, and a function
  /// that went ahead instead would spoil this part's input.
  bool is_anothers_error(const Step& step) const;

  /// A copy of the answer to this call, if there is one. Equal calls get theirs in order.
  std::optional<Answer> find(const std::string& function, const steps::Values& arguments);

  /// Keeps a real call's answer, if it is plain data and could be anybody's input.
  void record(const Declaration& function, const steps::Values& arguments, const Answer& answer);

  bool is_recording() const { return recordings_ != nullptr; }

 private:
  std::vector<const Declaration*> declarations() const;

  const Assignment& assignment_;
  const Part& part_;
  Recordings* recordings_;
  const Step* step_ = nullptr;
  std::set<std::size_t> used_;
};

}  // namespace grader
