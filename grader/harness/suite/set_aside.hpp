// Included before every file of a build with a test suite.
#pragma once

namespace __grader {

/// Stands in for a body that does not compile. Reports the error, and ends the test.
[[noreturn]] void set_aside(const char* file, int line, const char* message);

/// Reports that the global at this place is the next to be constructed.
bool constructing(const char* file, int line, int column, const char* name);

}  // namespace __grader

#define GRADER_JOIN(first, second) first##second
#define GRADER_NUMBERED(name, number) GRADER_JOIN(name, number)
#define GRADER_CONSTRUCTING(...) \
  static const bool GRADER_NUMBERED(__grader_, __COUNTER__) = ::__grader::constructing(__VA_ARGS__)
