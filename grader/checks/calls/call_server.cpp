#include "grader/checks/calls/call_server.hpp"

#include <algorithm>

#include "grader/lang/cpp/build/advice.hpp"
#include "grader/lang/cpp/build/lookalikes.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"

namespace grader {

void CallServer::take(Build built) {
  build = std::move(built);
  for (const auto* errors : {&build.errors, &build.call_errors}) {
    for (const Diagnostic& error : *errors) {
      advice.emplace_back(error, advise(error, sources, build.errors));
    }
  }
  if (!build.program) {
    failure = {Verdict::compile_error, advice.front().second};
    return;
  }
  executable = build.program;
  for (const Diagnostic& error : build.errors) {
    if (const Message told = message_for(error); std::ranges::count(notes, told) == 0) {
      notes.insert(notes.end(), {told, {"note.was_set_aside", told.blanks}});
    }
  }
  uncallable = build.uncallable;
  if (!uncallable.empty()) {
    const Lookalikes similar(*exercise, sources);
    for (const std::string& name : uncallable) {
      for (const Declaration* declared : exercise->signatures(name)) {
        if (auto message = similar.describe(*declared)) {
          lookalikes.emplace(declared, *std::move(message));
        } else if (auto nested = advise_on_nesting(declared->name, sources)) {
          lookalikes.emplace(declared, *std::move(nested));
        }
      }
    }
  }
}

std::shared_ptr<CallServer> CallServer::instrumented(const BuildVariant& variant,
                                                     Tools& tools) const {
  auto program = std::make_shared<CallServer>(*this);
  program->origin = CodeOrigin::sanitized;
  program->build = tools.get<Toolchain>().build_variant(*exercise, sources, variant);
  return program->build.program ? program : nullptr;
}

Message CallServer::message_for(const Diagnostic& error) const {
  for (const auto& [known, message] : advice) {
    // Columns are not compared, since the call protocol does not report them.
    if (known.file == error.file && known.line == error.line && known.message == error.message) {
      return message;
    }
  }
  return compile_error_message(error);
}

const CallServer* as_call_server(const Artifact& artifact) {
  return artifact.failure ? nullptr : dynamic_cast<const CallServer*>(&artifact);
}

Message compile_error_message(const Diagnostic& error) {
  const std::string place = error.file + (error.line > 0 ? ":" + std::to_string(error.line) : "");
  return {"compile_error", {{"place", place}, {"error", error.message}}};
}

}  // namespace grader
