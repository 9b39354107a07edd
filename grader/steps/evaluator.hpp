#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "grader/steps/budget.hpp"
#include "grader/steps/code.hpp"
#include "grader/steps/function.hpp"
#include "grader/steps/transcript.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// The interface through which the evaluator calls the student's code.
class Host {
 public:
  virtual ~Host() = default;

  /// Calls a function or constructs a class. The arguments alias the step's own values. A plain
  /// Host has no code to call, and throws Raised.
  virtual Value call(const Callee& callee, Values args);
};

using Variables = std::map<std::string, Value>;

/// The values that a call left in its reference parameters, by position. Used only for values that
/// cannot be changed in place, such as numbers and strings.
using References = std::map<std::size_t, Value>;

/// Runs the steps of one case, which share their variables. The lazy iterators that it creates call
/// back into it, so they must not be advanced after it is destroyed.
class Evaluator {
 public:
  /// Each step gets `fuel` afresh.
  explicit Evaluator(Host& host, Tolerance tolerance = {}, std::size_t fuel = default_fuel)
      : host_(host), tolerance_(tolerance), fuel_(fuel) {}
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  /// Runs one step with a new transcript. Throws Raised or Exhausted, and passes on whatever the
  /// Host, an Object or an Iterator throws. Output and assignments made before a throw are kept.
  void run(const Code& code);

  /// The output of the running step, or else of the last step. The Host appends to it.
  Transcript& transcript() { return transcript_; }
  const Transcript& transcript() const { return transcript_; }

  Variables& variables() { return variables_; }

  /// The Host fills this in when a call returns. The variables passed then take these values.
  References& references() { return references_; }

  Host& host() const { return host_; }

  /// Applies to later comparisons. It can change because a case's steps may be of different parts.
  void set_tolerance(const Tolerance& tolerance) { tolerance_ = tolerance; }
  const Tolerance& tolerance() const { return tolerance_; }

 private:
  Host& host_;
  Tolerance tolerance_;
  std::size_t fuel_;
  Variables variables_;
  References references_;
  Transcript transcript_;
};

}  // namespace grader::steps
