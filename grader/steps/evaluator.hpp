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

/// The way to the student's code.
class Host {
 public:
  virtual ~Host() = default;

  /// Calls a function or constructs a class. The arguments alias the step's own values.
  virtual Value call(const Callee& callee, Values args) = 0;
};

using Variables = std::map<std::string, Value>;

/// What a call left in its reference parameters, by position. Only for values that cannot be
/// changed in place, such as numbers and strings.
using References = std::map<std::size_t, Value>;

/// Runs the steps of one case, which share their variables. Lazy values that it makes call back
/// into it, so they must not be advanced once it is gone.
class Evaluator {
 public:
  /// `fuel` is for each step.
  explicit Evaluator(Host& host, Tolerance tolerance = {}, std::size_t fuel = default_fuel)
      : host_(host), tolerance_(tolerance), fuel_(fuel) {}
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  /// Runs one step on a new transcript. Throws Raised, Exhausted, and, untouched, whatever the
  /// Host, an Object or an Iterator throws. What was printed and assigned until then stays.
  void run(const Code& code);

  /// That of the step that is running, or else of the last one. The Host appends to it.
  Transcript& transcript() { return transcript_; }
  const Transcript& transcript() const { return transcript_; }

  Variables& variables() { return variables_; }

  /// The Host sets it as a call returns. The variables that were passed then take those values.
  References& references() { return references_; }

  Host& host() const { return host_; }

  /// For comparisons from now on: the steps of a case may belong to different parts.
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
