#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// The reference's recorded answers, by the step that made the call.
using Recordings = std::map<const Step*, std::vector<StandIn>>;

/// Answers, from the reference's recordings, the calls that a part's steps make to other parts'
/// functions. So a wrong function costs its own part, and not those that use it to build input.
class StandIns {
 public:
  /// If `recordings` is given, it replaces the case files' stand-ins, and record() adds to it.
  StandIns(const Assignment& assignment, const Part& part, Recordings* recordings);

  void begin_step(const Step& step);

  bool applies_to(const steps::Callee& callee) const;

  /// The names of the functions that stand-ins apply to.
  std::vector<std::string> functions() const;

  /// Returns null unless stand-ins apply to `function`.
  const Declaration* declaration_of(const std::string& function) const;

  /// Whether one of the step's calls may be answered by a stand-in, or recorded as one.
  bool bear_on(const Step& step) const;

  /// Whether a step only shows that other parts' functions throw. A stand-in cannot throw, and a
  /// student's function that failed to throw would spoil this part's input.
  bool is_anothers_error(const Step& step) const;

  /// Returns a copy of this call's recorded answer, if any. Equal calls get their answers in order.
  std::optional<Answer> find(const std::string& function, const steps::Values& arguments);

  /// Records a real call's answer, if it is plain data that another part could use as input.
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
