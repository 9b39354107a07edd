#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>

#include "state.hpp"

// Detects calls and recursion through -finstrument-functions, which reports each function entered
// and left. The judge reads the executable's symbols and sends the addresses to watch.

namespace __grader {
namespace {

using Address = std::uintptr_t;

struct OwnFunction {
  Address start;
  Address end;
  bool can_recurse;
};

struct MarkedFunction {
  Address start;
  bool entered = false;
};

// Sorted by address. They are plain arrays because the hooks run before any constructor.
OwnFunction* own = nullptr;
Size own_count = 0;
MarkedFunction* marked = nullptr;
Size marked_count = 0;
bool recursed = false;

/// The student's functions that a thread is in, outermost first. Deeper frames than the array holds
/// are dropped: only recursion goes that deep, and it has been detected by then.
class Stack {
 public:
  void push(const OwnFunction* function) {
    if (depth_ < frames_.size()) {
      frames_[depth_] = {function, &current_call()};
    }
    ++depth_;
  }

  void pop() { depth_ -= depth_ > 0 ? 1 : 0; }

  /// Whether the current request is inside `function`, or inside any if that is null. Outer
  /// requests do not count, since it is the test that nests them by chaining generators.
  bool is_in(const OwnFunction* function = nullptr) const {
    return std::any_of(frames_.begin(), frames_.begin() + std::min(depth_, frames_.size()),
                       [&](const Frame& frame) {
                         return frame.request == &current_call() &&
                                (function == nullptr || frame.function == function);
                       });
  }

 private:
  struct Frame {
    const OwnFunction* function;
    const OpenRequest* request;
  };

  std::array<Frame, 256> frames_{};
  Size depth_ = 0;
};

thread_local Stack stack;
thread_local bool is_main_thread = false;

/// The last function that starts at or before the address.
template <class Function>
Function* find(Function* functions, Size count, Address address) {
  Function* const after =
      std::upper_bound(functions, functions + count, address,
                       [](Address wanted, const Function& each) { return wanted < each.start; });
  return after == functions ? nullptr : after - 1;
}

OwnFunction* own_function_around(void* place) {
  const auto address = reinterpret_cast<Address>(place);
  OwnFunction* function = find(own, own_count, address);
  return function != nullptr && address < function->end ? function : nullptr;
}

/// Whether the student made this call. A library function must be called directly by student code.
/// A student's function also counts when the library calls it back, but not when a test calls it.
bool is_students_call(bool to_own_function, void* call_site) {
  return to_own_function ? stack.is_in() || !is_main_thread
                         : own_function_around(call_site) != nullptr;
}

void enter(void* function, void* call_site) {
  const OwnFunction* const as_own = own_function_around(function);
  const auto address = reinterpret_cast<Address>(function);
  MarkedFunction* const as_marked = find(marked, marked_count, address);
  if (as_marked != nullptr && as_marked->start == address && !as_marked->entered &&
      is_students_call(as_own != nullptr, call_site)) {
    as_marked->entered = true;
    std::array<char, 64> line{};
    std::snprintf(line.data(), line.size(), "{\"event\":\"entered\",\"address\":%zu}\n", address);
    send_bytes(line.data());
  }
  if (as_own != nullptr) {
    if (!recursed && as_own->can_recurse && stack.is_in(as_own)) {
      recursed = true;
      send_bytes("{\"event\":\"recursed\"}\n");
    }
    stack.push(as_own);
  }
}

void leave(void* function) {
  if (own_function_around(function) != nullptr) {
    stack.pop();
  }
}

}  // namespace

void start_tracing(const Json& request) {
  is_main_thread = true;
  own = new OwnFunction[request.at("own").size()];
  for (const Json& range : request.at("own")) {
    own[own_count] = {range.at(0).get<Address>(), range.at(1).get<Address>(),
                      range.at(2).get<bool>()};
    ++own_count;
  }
  marked = new MarkedFunction[request.at("marked").size()];
  for (const Json& start : request.at("marked")) {
    marked[marked_count] = {start.get<Address>()};
    ++marked_count;
  }
}

void forget_trace() {
  recursed = false;
  for (Size i = 0; i < marked_count; ++i) {
    marked[i].entered = false;
  }
}

}  // namespace __grader

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __cyg_profile_func_enter(void* function, void* call_site) {
  __grader::enter(function, call_site);
}

extern "C" void __cyg_profile_func_exit(void* function, void* /*call_site*/) {
  __grader::leave(function);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
