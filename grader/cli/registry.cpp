#include "grader/cli/registry.hpp"

#include "grader/checks/calls/calls.hpp"
#include "grader/checks/doctest/doctest.hpp"
#include "grader/checks/io/io.hpp"
#include "grader/checks/suite/suite.hpp"
#include "grader/lang/c/c.hpp"
#include "grader/lang/cpp/cpp.hpp"
#include "grader/lang/python/python.hpp"

namespace grader::cli {

void register_languages_and_kinds() {
  // Stored results identify a language by its position in this list, so add new ones at the end.
  register_languages({&cpp_language(), &c_language(), &python_language()});
  register_check_kinds({&call_checks(), &io_checks(), &doctest_checks(), &suite_checks()});
}

}  // namespace grader::cli
