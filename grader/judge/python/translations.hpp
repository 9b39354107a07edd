#pragma once

#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "grader/judge/program.hpp"

namespace grader::python {

class Harness;

/// The assignment's examples, compiled once for the whole class by a process that never holds a
/// student's code. Usable from any thread.
///
/// They are kept here and not in the process that is forked, so that a session still learns only
/// the examples that it runs. And what it is sent does not depend on who was graded first.
class Translations {
 public:
  /// From a request to run a step, to the same request with the step's code in it.
  using Table = std::unordered_map<std::string, std::string>;

  /// For a process that is sent `set_up` first. The table lasts as long as this object. Throws
  /// Fault.
  const Table& of(const Harness& harness, const Venue& venue, const std::string& set_up,
                  const std::vector<std::string>& requests);

 private:
  std::mutex mutex_;
  std::map<std::string, Table> tables_;  ///< By all of the requests, `set_up` included.
};

}  // namespace grader::python
