#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "grader/checks/calls/call_connection.hpp"
#include "grader/run/evidence.hpp"
#include "grader/steps/evaluator.hpp"

namespace grader {

/// An exception thrown by the student's C++, as opposed to one that the steps themselves raise.
class CppException : public steps::Raised {
 public:
  explicit CppException(const reply::Threw& threw)
      : Raised(threw.type, threw.message), bases(threw.bases), changed(threw.changed) {}

  std::vector<std::string> bases;
  std::vector<Answer::Change> changed;  ///< Changes made to the arguments before the throw.
};

/// A call that no declaration accepts.
class Misfit : public steps::Raised {
 public:
  using Raised::Raised;
};

/// A failure that leaves the program running and its state as it was.
struct RefusedCall : Failure {};

/// A running program as the steps see it: functions to call, and the objects and iterators that
/// they return. Those are proxies, and must not be used after the Remote is destroyed.
class Remote {
 public:
  /// Where a Remote records what the calls do, on behalf of the part being checked.
  struct Observer {
    const Part& part;
    Evidence& evidence;
    steps::Transcript& transcript;
    steps::References& references;
    std::function<void()> uses_float;
  };

  /// Starts the program.
  Remote(const CallServer& program, const RunEnvironment& run_environment,
         const sandbox::Limits& limits, Observer observer);

  CallConnection& connection() { return connection_; }
  const Exercise& exercise() const { return *program_.exercise; }

  void begin_step(const sandbox::Limits& limits);
  bool read_input() const { return read_input_; }

  /// Whether the program has given the steps any data, as opposed to only new objects and None.
  bool has_given_data() const { return has_given_data_; }

  /// Calls function `f` or, with `self`, method `C.m`. Changes to arguments are returned in the
  /// answer. They are written back into `arguments` here only if the call throws.
  Answer call(const std::string& name, steps::Values arguments,
              std::optional<steps::Value> self = std::nullopt);

  /// Has a program that the grader built destroy all its objects, if any is of the part's class.
  void destroy_objects(const char* order);

  /// Ends a program that `finds_leaks`, and so throws, if the part's own code has leaked.
  void search_for_leaks();

  /// Whether a program that `finds_leaks` was last running the part's own code.
  bool runs_own_code() const { return runs_own_code_; }

  /// Returns what the program has printed since the last call, and adds it to the transcript.
  std::string take_printed();

 private:
  class RemoteObject;
  class RemoteIterator;

  /// What one request is about.
  struct Subject {
    const Declaration* declared = nullptr;
    std::size_t argument_count = 0;  ///< Not counting `self`.
    bool has_self = false;
    bool is_own = false;      ///< The request is evidence for the part's rules.
    bool is_resumed = false;  ///< It advances an iterator that has already given an item.
  };

  /// Sends a request and handles pulls and events until the answer. Empty at an iterator's end.
  std::optional<reply::Returned> exchange(const nlohmann::json& request, const Subject& subject);
  /// Sends the program the next item of an input iterator. Returns false at the iterator's end.
  bool serve_pull(std::uint64_t input);
  /// Renumbers the changes so that `self` is not counted, and rejects positions out of range.
  void accept_changes(std::vector<Answer::Change>& changed, const Subject& subject) const;
  void note_event(const reply::Event& event, const Subject& subject);
  [[noreturn]] void fail(const reply::Unavailable& reply, const Subject& subject) const;

  nlohmann::json encode(const steps::Value& value);
  std::optional<steps::Value> decode_handle(const nlohmann::json& handle, bool is_own);

  const CallServer& program_;
  const RunEnvironment& run_environment_;
  Observer observer_;
  CallConnection connection_;
  std::map<std::uint64_t, steps::ObjectPtr> objects_;
  std::vector<steps::IteratorPtr> inputs_;
  std::size_t endless_pulls_ = 0;
  bool read_input_ = false;
  bool runs_own_code_ = false;
  bool has_given_data_ = false;
};

/// Writes changed arguments back into the caller's values, and returns the call's result.
steps::Value write_back(const Answer& answer, const steps::Values& arguments);

}  // namespace grader
