// Included before every file of a build with a test suite.
#pragma once

namespace __grader {

/// Stands in for a body that does not compile. Reports the error, and ends the test.
[[noreturn]] void set_aside(const char* file, int line, const char* message);

}  // namespace __grader
