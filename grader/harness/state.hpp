#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "runtime.hpp"

// Declarations shared by the harness's own source files. Student code never includes this header.

namespace __grader {

using Json = nlohmann::json;

struct Erased {
  void* object;
  Action action;

  void operator()() const { action(object); }
};

/// One request. Requests nest when the judge needs the student's code in order to answer a pull.
struct OpenRequest {
  struct Watched {
    Size position;
    Erased write;
    Json before;
  };
  struct OpenCollection {
    ContainerKind kind;
    Json items;
  };

  const Node* arguments = nullptr;
  Json reply = Json::object();
  std::vector<Watched> watched;
  std::vector<Erased> held;
  bool involves_handles = false;  ///< If true, the objects in `held` must outlive the call.

  std::vector<OpenCollection> open;
  Json written = Json::value_t::discarded;
};

OpenRequest& current_call();

/// Returns the value that `write` writes, or a discarded Json if it writes nothing.
Json capture(const Erased& write);

/// Objects and iterators, indexed by the numbers that the judge uses for them.
std::vector<Erased>& handles();

/// Thrown to end a call whose arguments cannot be built.
struct WrongArgument {
  const char* cause;
};

// The channel.

void send(const Json& message);
/// Sends whole lines. Allocates nothing, so it is safe in a signal handler and the tracing hooks.
void send_bytes(std::string_view bytes);
/// Exits when the judge closes the channel.
Json receive();

/// Sets up the process, so that the first read of standard input and a stack overflow are reported
/// to the judge.
void prepare_process();

// Evidence for rules.

void start_tracing(const Json& request);
/// Forgets which observations were sent, so that the next call reports its own. Each one is sent
/// when it is first made, so that a crash cannot lose it.
void forget_trace();

}  // namespace __grader
