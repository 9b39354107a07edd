#pragma once

#include <cerrno>
#include <functional>
#include <map>
#include <string>

namespace probe {

/// Takes one argument, and returns the probe's exit code: 0, or the errno that stopped it.
using Act = std::function<int(const std::string& argument)>;
using Acts = std::map<std::string, Act>;

/// Acts on a file, process or listener that the test made and names.
Acts reaching_acts();

/// Acts that use something up. Each stops by itself, after as much as its argument says.
Acts consuming_acts();

inline int outcome(long result) {
  return result < 0 ? errno : 0;
}

}  // namespace probe
