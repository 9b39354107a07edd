// Lists and runs the tests of GoogleTest.

#include <gtest/gtest.h>
#ifdef GRADER_GMOCK
#include <gmock/gmock.h>
#endif

#include <algorithm>

#include "runner.hpp"

namespace __grader {
namespace {

std::string full_name(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

/// A suite's full name is `Instances/Suite/Type`, where the first and the last are optional.
std::string plain_suite_name(const testing::TestSuite& suite) {
  std::string name = suite.name();
  if (suite.type_param() != nullptr) {
    name = name.substr(0, name.rfind('/'));
  }
  return name.substr(name.rfind('/') + 1);
}

bool is_disabled(const std::string& name) {
  return name.rfind("DISABLED_", 0) == 0 || name.find("/DISABLED_") != std::string::npos;
}

class Listener : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override { started(full_name(test)); }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (!part.failed()) {
      return;
    }
    if (part.file_name() != nullptr) {
      assertion_failed(part.file_name(), static_cast<std::size_t>(part.line_number()),
                       part.summary());
    } else if (std::current_exception()) {
      exception_escaped(part.summary());
    } else {
      assertion_failed("", 0, part.summary());  // Such as a call that a mock does not expect.
    }
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    ended(result.Failed() ? Result::failed : result.Skipped() ? Result::skipped : Result::passed);
  }
};

void initialise(int argc, char** argv) {
#ifdef GRADER_GMOCK
  testing::InitGoogleMock(&argc, argv);
#else
  testing::InitGoogleTest(&argc, argv);
#endif
}

}  // namespace

void list_tests(int argc, char** argv) {
  initialise(argc, argv);
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      // GoogleTest adds tests that fail to say that a suite lacks its instances.
      const bool is_warning = std::string(suite.name()) == "GoogleTestVerification";
      listed({full_name(test), plain_suite_name(suite), "", static_cast<std::size_t>(test.line()),
              is_warning || is_disabled(suite.name()) || is_disabled(test.name())});
    }
  }
}

void run_tests(const std::vector<std::string>& names, int argc, char** argv) {
  initialise(argc, argv);
  std::string filter;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    for (int j = 0; j < all.GetTestSuite(i)->total_test_count(); ++j) {
      std::string name = full_name(*all.GetTestSuite(i)->GetTestInfo(j));
      if (is_wanted(name, names)) {
        std::replace_if(
            name.begin(), name.end(), [](char each) { return each == ':' || each == '-'; }, '?');
        filter += name + ":";
      }
    }
  }
  if (argc == 1) {  // A death test's child has a filter among its arguments.
    testing::GTEST_FLAG(filter) = filter + "no test";
  }
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  if (RUN_ALL_TESTS() != 0 && testing::UnitTest::GetInstance()->failed_test_count() == 0) {
    started(names.back());  // The failure was in the set-up or tear-down of a whole suite.
    ended(Result::failed);
  }
}

}  // namespace __grader
