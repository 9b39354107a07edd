#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "grader/lang/cpp/build/build.hpp"
#include "grader/run/artifact.hpp"
#include "grader/run/environment.hpp"
#include "grader/util/files.hpp"

namespace grader {

struct BuildVariant;
class Tools;

/// An executable that answers calls: a student's C++ built with the harness, or handed in prebuilt.
struct CallServer : Artifact {
  explicit CallServer(const Artifact& common) : Artifact(common) {}

  /// Stores the build of the sources, and works out what to tell the student about its errors.
  void take(Build built);

  /// The same sources, built so that they report where they fail. Null if that cannot be built.
  std::shared_ptr<CallServer> instrumented(const BuildVariant& variant, Tools& tools) const;

  /// The message for an error that the build found or that the executable reports.
  Message message_for(const Diagnostic& error) const;

  CodeOrigin origin = CodeOrigin::built;
  Build build;
  std::vector<std::string> environment;  ///< Variables added to the usual ones.
  bool finds_leaks = false;  ///< A sanitized program is told whose code each request runs.

  // The student's messages about the build's problems, worked out once for all the checks.
  std::vector<std::pair<Diagnostic, Message>> advice;
  std::map<const Declaration*, Message> lookalikes;
};

/// Returns null if the artifact is not a CallServer, or could not be built.
const CallServer* as_call_server(const Artifact& artifact);

/// The message for a compiler error when the source is not available.
Message compile_error_message(const Diagnostic& error);

}  // namespace grader
