#pragma once

#include <cerrno>
#include <functional>
#include <map>
#include <string>

namespace probe {

/// One thing that the probe can do. Returns the probe's exit code: 0, or the errno of a failure.
using Act = std::function<int(const std::string& argument)>;
using Acts = std::map<std::string, Act>;

/// The acts that try to reach a file, process or listener that the test has set up.
Acts reaching_acts();

/// The acts that use up a resource. Each stops by itself, at the amount given in its argument.
Acts consuming_acts();

inline int outcome(long result) {
  return result < 0 ? errno : 0;
}

}  // namespace probe
