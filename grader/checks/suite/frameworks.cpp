#include "grader/checks/suite/frameworks.hpp"

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader::suites {

const std::vector<Framework>& all_frameworks() {
  // Debian has version 2 of Catch2 up to release 12, and version 3 since. Most suites suit both.
  static const std::vector<Framework> frameworks = {
      {"gmock",
       "GoogleMock",
       "gtest.cpp",
       "libgmock-dev",
       "testing",
       "GTEST_TEST({}, {})",
       {{"gmock/gmock.h", {"gmock", "gtest"}, "#include <gtest/gtest-spi.h>\n"}}},
      {"gtest",
       "GoogleTest",
       "gtest.cpp",
       "libgtest-dev",
       "testing",
       "GTEST_TEST({}, {})",
       {{"gtest/gtest.h", {"gtest"}, "#include <gtest/gtest-spi.h>\n"}}},
      {"catch3",
       "Catch2",
       "catch2.cpp",
       "catch2",
       "Catch",
       R"(INTERNAL_CATCH_TESTCASE("{}.{}"))",
       {{"catch2/catch_all.hpp", {"Catch2"}},
        {"catch2/catch.hpp", {}, "namespace Catch { using Detail::Approx; }\n", "version 2"}}},
      {"catch2",
       "Catch2",
       "catch2.cpp",
       "catch2",
       "Catch",
       R"(INTERNAL_CATCH_TESTCASE("{}.{}"))",
       {{"catch2/catch.hpp"},
        {"catch2/catch_all.hpp", {"Catch2"}, "using Catch::Approx;\n", "version 3"}}},
      {"doctest",
       "doctest",
       "doctest.cpp",
       "doctest-dev",
       "doctest",
       R"(DOCTEST_TEST_CASE("{}.{}"))",
       {{"doctest/doctest.h"}, {"doctest.h"}}},
  };
  return frameworks;
}

const Framework* framework_with_key(std::string_view key) {
  const auto found = std::ranges::find(all_frameworks(), key, &Framework::key);
  return found == all_frameworks().end() ? nullptr : &*found;
}

const Framework* framework_of_header(std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  const auto lies_in = [&](const std::string& folder) {
    return ("/" + std::string(path)).find("/" + folder + "/") != std::string::npos;
  };
  return framework_with_key(lies_in("gmock") || file == "gmock.h"                  ? "gmock"
                            : lies_in("gtest") || file == "gtest.h"                ? "gtest"
                            : file == "catch.hpp"                                  ? "catch2"
                            : lies_in("catch2") || file == "catch_amalgamated.hpp" ? "catch3"
                            : file == "doctest.h"                                  ? "doctest"
                                                                                   : "");
}

const std::vector<std::string>& framework_copies() {
  static const std::vector<std::string> names = {"catch.hpp", "catch_amalgamated.hpp",
                                                 "catch_amalgamated.cpp", "doctest.h"};
  return names;
}

bool is_framework_copy(std::string_view file) {
  return std::ranges::count(framework_copies(), file) > 0;
}

bool defines_test(std::string_view word) {
  for (const std::string_view prefix : {"CATCH_", "DOCTEST_", "GTEST_"}) {
    word.remove_prefix(word.starts_with(prefix) ? prefix.size() : 0);
  }
  return is_one_of(word, {"TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P"}) ||
         word.starts_with("SCENARIO") || word.starts_with("TEST_CASE") ||
         (word.starts_with("TEMPLATE_") && word.find("TEST_CASE") != std::string_view::npos);
}

}  // namespace grader::suites
