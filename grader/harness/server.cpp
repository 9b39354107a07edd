#include <cxxabi.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <stdexcept>
#include <typeinfo>
#include <vector>

#include "leaks.hpp"
#include "state.hpp"

namespace __grader {

/// Defined only in the builds that explain a crash; see crash_trace.cpp.
[[gnu::weak]] void report_throw();

namespace {

struct Served {
  void (*serve)(const Node*);
  void (*serve_wide)(const Node*);
  Problem problem;
};

std::map<std::pair<std::string, int>, Served>& entries() {
  static std::map<std::pair<std::string, int>, Served> all;
  return all;
}

OpenRequest* innermost_call = nullptr;

Json describe(const Problem& problem) {
  Json reply;
  reply["unavailable"] = problem.kind;
  reply["file"] = problem.file;
  reply["line"] = problem.line;
  reply["message"] = problem.message;
  return reply;
}

std::string name_of(const std::type_info& type) {
  char* const demangled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  std::string name = demangled == nullptr ? "?" : demangled;
  std::free(demangled);
  return name;
}

/// Adds the names of a class's ancestors, nearest first.
void add_bases(const std::type_info& type, Json& names) {
  std::vector<const std::type_info*> bases;
  if (const auto* single = dynamic_cast<const abi::__si_class_type_info*>(&type)) {
    bases.push_back(single->__base_type);
  } else if (const auto* several = dynamic_cast<const abi::__vmi_class_type_info*>(&type)) {
    const abi::__base_class_type_info* first = &several->__base_info[0];
    std::for_each_n(first, several->__base_count,
                    [&](const auto& base) { bases.push_back(base.__base_type); });
  }
  for (const std::type_info* base : bases) {
    names.push_back(name_of(*base));
    add_bases(*base, names);
  }
}

/// Describes the current exception. Call it from a handler.
Json describe_exception() {
  Json reply;
  reply["raised"] = name_of(*abi::__cxa_current_exception_type());
  add_bases(*abi::__cxa_current_exception_type(), reply["bases"] = Json::array());
  try {
    throw;
  } catch (const WrongArgument& mismatch) {
    return describe({"mismatch", "", 0, mismatch.cause});
  } catch (const std::exception& error) {
    reply["message"] = error.what();
  } catch (const char* text) {  // NOLINT(misc-throw-by-value-catch-by-reference)
    reply["message"] = text;
  } catch (const std::string& text) {
    reply["raised"] = "std::string";
    reply["message"] = text;
  } catch (...) {
    reply["message"] = "";
  }
  return reply;
}

bool is_wide(const Json& value) {
  if (value.is_structured()) {
    return std::any_of(value.begin(), value.end(), is_wide);
  }
  return value.is_number_integer() && (value.get<double>() < std::numeric_limits<int>::min() ||
                                       value.get<double>() > std::numeric_limits<int>::max());
}

void invoke(const Json& request, OpenRequest& call) {
  const auto found =
      entries().find({request.at("call").get<std::string>(), request.at("signature").get<int>()});
  if (found == entries().end()) {
    call.reply = describe({"missing", "", 0, ""});
  } else if (found->second.serve == nullptr) {
    call.reply = describe(found->second.problem);
  } else {
    const Served& served = found->second;
    const Json& arguments = request.at("args");
    const auto serve = served.serve_wide && is_wide(arguments) ? served.serve_wide : served.serve;
    call.arguments = reinterpret_cast<const Node*>(&arguments);
    serve(call.arguments);
    call.reply["result"] = std::move(call.written);
  }
}

void advance(const Json& request, OpenRequest& call) {
  Json item = capture(handles().at(request.at("next").get<Size>()));
  if (item.is_discarded()) {
    call.reply["done"] = true;
  } else {
    call.reply["result"] = std::move(item);
  }
}

/// Runs `work` as part of a call. If it throws, the exception becomes the call's reply.
template <class Work>
void guarded(OpenRequest& call, Work work) {
  try {
    work();
  } catch (...) {
    if (report_throw != nullptr) {
      report_throw();
    }
    call.open.clear();
    call.reply = describe_exception();
  }
}

/// An object is known by its address, so a container whose objects were changed or reordered looks
/// the same as before. The request lists such arguments, and they are always reported.
void add_changed_arguments(const Json& request, OpenRequest& call) {
  const auto always = request.value("report", std::vector<Size>());
  for (const auto& [position, write, before] : call.watched) {
    if (Json after = capture(write); after != before || std::ranges::count(always, position) > 0) {
      call.reply["changed"][std::to_string(position)] = std::move(after);
    }
  }
}

/// Notes whether the code that runs next is the part's own, for the rule no_leaks. A leak belongs
/// to the code that lost the block, so each change has a search. An own leak ends the process.
/// A search does not read the stack, so all that the harness holds by then must be static.
void switch_code(bool is_own) {
  static bool was_own = false;
  if (report_leak == nullptr || is_own == was_own) {
    return;
  }
  if (!was_own) {
    excuse_leaks();
  } else if (report_leak(nullptr)) {
    ::_exit(1);
  }
  was_own = is_own;
  send({{"event", is_own ? "own_code" : "other_code"}});
}

/// Destroys the newest object first, as the end of a block does.
void destroy_all(std::vector<Erased>& objects) {
  for (; !objects.empty(); objects.pop_back()) {
    objects.back()();
  }
}

/// Like destroy_all(), where only the objects with these handles have the part's own destructors.
void destroy_mixed(std::vector<Erased>& objects, const Json& own_handles) {
  static std::set<const void*> own;
  for (const Json& handle : own_handles) {
    own.insert(handles().at(handle.get<Size>()).object);
  }
  for (; !objects.empty(); objects.pop_back()) {
    switch_code(own.contains(objects.back().object));
    objects.back()();
  }
}

void answer(const Json& request) {
  static std::vector<Erased> outliving;
  static std::vector<Erased> items;  // Never destroyed, but kept so that they are no leak.
  if (innermost_call == nullptr && request.contains("own")) {
    switch_code(request.at("own").get<bool>());
  }
  OpenRequest call;
  OpenRequest* const outer = std::exchange(innermost_call, &call);
  if (request.contains("trace")) {
    start_tracing(request.at("trace"));
    call.reply["result"] = nullptr;
  } else if (request.contains("destroy")) {
    if (request.at("destroy").get<std::string>() == "oldest_first") {
      std::reverse(outliving.begin(), outliving.end());
    }
    if (request.contains("own_objects")) {
      call.reply = nullptr;  // An empty object has a block of its own.
      destroy_mixed(outliving, request.at("own_objects"));
    }
    destroy_all(outliving);
    call.reply["result"] = nullptr;
  } else if (request.contains("idle")) {
    call.reply["result"] = nullptr;
  } else {
    guarded(call,
            [&] { request.contains("next") ? advance(request, call) : invoke(request, call); });
    guarded(call, [&] { add_changed_arguments(request, call); });
  }
  // Destroy before replying, so that a crash in a destructor fails the call that it belongs to.
  if (!call.involves_handles) {
    destroy_all(call.held);
  } else if (!request.contains("next")) {  // An item may be the harness's own copy.
    outliving.insert(outliving.end(), call.held.begin(), call.held.end());
  } else if (report_leak != nullptr) {
    items.insert(items.end(), call.held.begin(), call.held.end());
  }
  forget_trace();
  send(call.reply);
  innermost_call = outer;
}

}  // namespace

OpenRequest& current_call() {
  return *innermost_call;
}

Entry::Entry(const char* name, int signature, void (*serve)(const Node*), Width width) {
  Served& served = entries()[{name, signature}];
  (width == Width::wide ? served.serve_wide : served.serve) = serve;
}

Entry::Entry(const char* name, int signature, Problem problem) {
  entries()[{name, signature}] = {.problem = problem};
}

void destroy_later(void* object, Action destroy) {
  current_call().held.push_back({object, destroy});
}

void watch_argument(Size position, void* value, Action write) {
  const Erased writer{value, write};
  current_call().watched.push_back({position, writer, capture(writer)});
}

void returned_reference(const void* address) {
  for (const auto& watched : current_call().watched) {
    if (watched.write.object == address) {
      current_call().reply["alias"] = watched.position;
    }
  }
}

const Node* pull(Size iterator) {
  static Json message;
  send({{"pull", iterator}});
  for (Json next = receive();; next = receive()) {
    if (next.contains("item") || next.contains("done")) {
      message = std::move(next);
      return message.contains("item") ? reinterpret_cast<const Node*>(&message["item"]) : nullptr;
    }
    answer(next);
  }
}

void set_aside(const char* file, int line, const char* message) {
  const std::ios_base::Init streams;  // The student's initialisers run before ours.
  send(describe({"broken", file, line, message}));
  ::_exit(0);
}

}  // namespace __grader

/// The linker's --wrap makes this the program's main, so a student's own main is never called.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_main(int /*count*/, char** /*arguments*/) {
  __grader::prepare_process();
  __grader::send({{"protocol", 1}});
  while (true) {
    static __grader::Json request;  // A search for leaks must reach it.
    request = __grader::receive();
    __grader::answer(request);
    request = nullptr;
  }
}
