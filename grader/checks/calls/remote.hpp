#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "grader/checks/calls/call_connection.hpp"
#include "grader/run/evidence.hpp"
#include "grader/steps/evaluator.hpp"

namespace grader {

/// An exception of the student's C++, as opposed to one that the steps themselves raise.
class CppException : public steps::Raised {
 public:
  explicit CppException(const reply::Threw& threw)
      : Raised(threw.type, threw.message), bases(threw.bases), changed(threw.changed) {}

  std::vector<std::string> bases;
  std::vector<Answer::Change> changed;  ///< What the call had done to its arguments by then.
};

/// A call that no declaration accepts.
class Misfit : public steps::Raised {
 public:
  using Raised::Raised;
};

/// A failure that leaves the program running and its state as it was.
struct RefusedCall : Failure {};

/// A running program as the steps see it: things to call, and the objects and iterators that come
/// back. Those are proxies, and must not be used once this is gone.
class Remote {
 public:
  /// What the steps' part is told of the calls.
  struct Observer {
    const Part& part;
    Evidence& evidence;
    steps::Transcript& transcript;
    steps::References& references;
    std::function<void()> uses_float;
  };

  /// Starts the program, unless it is `running` already.
  Remote(const CallServer& program, const RunEnvironment& run_environment,
         const sandbox::Limits& limits, Observer observer,
         std::shared_ptr<CallConnection> running = nullptr);

  CallConnection& connection() { return *connection_; }
  const std::shared_ptr<CallConnection>& shared_connection() const { return connection_; }
  const Exercise& exercise() const { return *program_.exercise; }

  void begin_step(const sandbox::Limits& limits);
  bool read_input() const { return read_input_; }

  /// Whether the steps have had any data from it, as opposed to objects and None.
  bool has_given_data() const { return has_given_data_; }

  /// Calls `f` or, with `self`, `C.m`. Changed arguments are reported, and are only written
  /// back here if it throws.
  Answer call(const std::string& name, steps::Values arguments,
              std::optional<steps::Value> self = std::nullopt);

  /// Has a program of our own building destroy all its objects, if any is of the part's own class.
  void destroy_objects(const char* order);

  /// Hands the transcript what the program has printed since it was last asked.
  std::string take_printed();

 private:
  class RemoteObject;
  class RemoteIterator;

  /// What one request is about.
  struct Subject {
    const Declaration* declared = nullptr;
    std::size_t argument_count = 0;  ///< Apart from `self`.
    bool has_self = false;
    bool is_own = false;      ///< It counts as evidence for the part's rules.
    bool is_resumed = false;  ///< It advances an iterator that has delivered an item.
  };

  /// Sends a request and serves the program until it is answered. Nothing is an iterator's end.
  std::optional<reply::Returned> exchange(const nlohmann::json& request, const Subject& subject);
  /// False at the input's end.
  bool serve_pull(std::uint64_t input);
  /// Leaves `self` out of the positions, and checks them.
  void accept_changes(std::vector<Answer::Change>& changed, const Subject& subject) const;
  /// A result is compared as plain data, so the only way round its type is to print in its place.
  void note_result(const steps::Value& result, const Declaration& declared) const;
  void note_event(const reply::Event& event, const Subject& subject);
  [[noreturn]] void fail(const reply::Unavailable& reply, const Subject& subject) const;

  nlohmann::json encode(const steps::Value& value);
  std::optional<steps::Value> decode_handle(const nlohmann::json& handle, bool is_own);

  const CallServer& program_;
  const RunEnvironment& run_environment_;
  Observer observer_;
  std::shared_ptr<CallConnection> connection_;
  std::map<std::uint64_t, steps::ObjectPtr> objects_;
  std::vector<steps::IteratorPtr> inputs_;
  std::size_t endless_pulls_ = 0;
  bool read_input_ = false;
  bool has_given_data_ = false;
};

/// The changes to `inout` parameters that write_back() cannot make in place.
steps::References references_in(const Answer& answer, const Declaration& declared);

/// Writes changed arguments back into the caller's values, and gives the result.
steps::Value write_back(const Answer& answer, const steps::Values& arguments);

}  // namespace grader
