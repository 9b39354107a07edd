#pragma once

#include <cstddef>

namespace grader::steps {

// Students choose the values that steps work on, so all work on values is bounded. It is counted
// in fuel and not in time, so that a verdict does not depend on the machine's load. The count is
// kept for each thread, because it must reach into comparators and lazy iterators.

/// A few seconds of work, or about 100 MB of new values.
inline constexpr std::size_t default_fuel = 50'000'000;

/// One level of work, such as an expression or a nested list. A thread's outermost frame brings
/// the fuel that all the frames within it share. Throws Exhausted if they nest too deeply.
class Frame {
 public:
  explicit Frame(std::size_t fuel = default_fuel);
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame();
};

// These throw Exhausted when the fuel runs out. Outside a frame they cost nothing.

void spend(std::size_t fuel);

/// Pays for memory, before it is taken.
void spend_on_items(std::size_t count);
void spend_on_bytes(std::size_t count);

}  // namespace grader::steps
