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

/// An executable that answers calls: a student's C++ with the harness, or one that they built.
struct CallServer : Artifact {
  explicit CallServer(const Artifact& common) : Artifact(common) {}

  /// Takes a build of its sources.
  void take(Build built);

  /// The sentence for an error that its build met, or that the executable reports.
  Message message_for(const Diagnostic& error) const;

  Origin origin = Origin::built;
  Build build;
  std::vector<std::string> environment;  ///< Besides the usual.

  // The build's problems as the student is told them, worked out once for all the checks.
  std::vector<std::pair<Diagnostic, Message>> advice;
  std::map<const Declaration*, Message> lookalikes;
};

/// Null if it is not one, or could not be built.
const CallServer* as_call_server(const Artifact& artifact);

/// A compiler's error as a sentence, for when its source is not at hand.
Message compile_error_message(const Diagnostic& error);

}  // namespace grader
