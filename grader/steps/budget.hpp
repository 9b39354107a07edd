#pragma once

#include <cstddef>

namespace grader::steps {

// Student code chooses the values that steps work on, so all work on values is bounded. Work is
// counted in units of "fuel" and not in time, so that a verdict does not depend on the machine's
// load. The count is thread-local, because comparators and lazy iterators must spend fuel too.

/// Enough for a few seconds of work, or about 100 MB of new values.
inline constexpr std::size_t default_fuel = 50'000'000;

/// One level of nested work, such as an expression or an inner list. A thread's outermost frame
/// sets the fuel, which all inner frames share. Throws Exhausted if frames nest too deeply.
class Frame {
 public:
  explicit Frame(std::size_t fuel = default_fuel);
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame();
};

// These throw Exhausted when the fuel runs out. They do nothing when no Frame is open.

void spend(std::size_t fuel);

/// These two spend fuel for memory. Call them before allocating it.
void spend_on_items(std::size_t count);
void spend_on_bytes(std::size_t count);

}  // namespace grader::steps
