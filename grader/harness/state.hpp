#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "runtime.hpp"

// What the harness's own source files share. Students' translation units never see it.

namespace __grader {

using Json = nlohmann::json;

struct Erased {
  void* object;
  Action action;

  void operator()() const { action(object); }
};

/// One request. They nest, when the judge needs the student's code to answer a pull.
struct Call {
  struct Watched {
    Size position;
    Erased write;
    Json before;
  };
  struct OpenCollection {
    Collection kind;
    Json items;
  };

  Json reply = Json::object();
  std::vector<Watched> watched;
  std::vector<Erased> held;
  bool involves_handles = false;  ///< If so, what it holds must outlive it.

  std::vector<OpenCollection> open;
  Json written = Json::value_t::discarded;
};

Call& current_call();

/// The value that `write` writes, which is "discarded" if there is none.
Json capture(const Erased& write);

/// Objects and iterators, by the numbers that the judge knows them by.
std::vector<Erased>& handles();

/// Unwinds a call whose arguments cannot be built.
struct WrongArgument {
  const char* cause;
};

// The channel.

void send(const Json& message);
/// Whole lines. Allocates nothing, so it is safe in a signal handler and in the tracing hooks.
void send_bytes(std::string_view bytes);
/// Exits when the judge closes the channel.
Json receive();

/// Among other things, makes the first read of standard input and a stack overflow known to the
/// judge.
void prepare_process();

// Evidence for rules.

void start_tracing(const Json& request);
/// Each observation is sent when it is first made, so that a crash cannot lose it. After this, all
/// are new again.
void forget_trace();

}  // namespace __grader
