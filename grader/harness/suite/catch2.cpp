// Lists and runs the tests of Catch2, in version 2 or 3.

#define CATCH_CONFIG_RUNNER
#if defined(GRADER_FRAMEWORK)
#include GRADER_FRAMEWORK
#elif __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "runner.hpp"

namespace __grader {
namespace {

/// The texts of INFO, CAPTURE and FAIL.
std::string messages_of(const Catch::AssertionStats& assertion) {
  std::string text;
  for (const Catch::MessageInfo& each : assertion.infoMessages) {
    text += each.message + "\n";
  }
  return text;
}

void on_assertion(const Catch::AssertionStats& assertion) {
  const Catch::AssertionResult& result = assertion.assertionResult;
  if (result.isOk()) {
    return;
  }
  if (result.getResultType() == Catch::ResultWas::ThrewException) {
    exception_escaped(messages_of(assertion));
    return;
  }
  const bool lacks_exception = result.getResultType() == Catch::ResultWas::DidntThrowException;
  const std::string values = lacks_exception ? "no exception was thrown\n"
                             : result.hasExpandedExpression()
                                 ? result.getExpandedExpression() + "\n"
                                 : "";
  assertion_failed(result.getSourceInfo().file, result.getSourceInfo().line,
                   values + messages_of(assertion));
}

#if CATCH_VERSION_MAJOR >= 3
using StreamingReporter = Catch::StreamingReporterBase;
using AssertionAnswer = void;

std::uint64_t skipped_in(const Catch::Totals& totals) {
  const Catch::Counts& tests = totals.testCases;
  return tests.total() - tests.passed - tests.failed - tests.failedButOk;
}

const Catch::TestCaseInfo& info_of(const Catch::TestCaseHandle& test) {
  return test.getTestCaseInfo();
}
#else
struct Reporter;
using StreamingReporter = Catch::StreamingReporterBase<Reporter>;
using AssertionAnswer = bool;

std::uint64_t skipped_in(const Catch::Totals& /*totals*/) {
  return 0;
}

const Catch::TestCaseInfo& info_of(const Catch::TestCase& test) {
  return test;
}
#endif

// NOLINTBEGIN(readability-identifier-naming): Catch2 chose these names
struct Reporter : StreamingReporter {
  using StreamingReporter::StreamingReporter;

  static std::string getDescription() { return "Reports to the grader"; }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    StreamingReporter::testCaseStarting(test);
    started(test.name, test.okToFail());
  }

  void assertionStarting(const Catch::AssertionInfo& /*assertion*/) override {}

  AssertionAnswer assertionEnded(const Catch::AssertionStats& assertion) override {
    on_assertion(assertion);
    return AssertionAnswer(true);
  }

  void testCaseEnded(const Catch::TestCaseStats& test) override {
    StreamingReporter::testCaseEnded(test);
    ended(test.totals.testCases.failed > 0 ? Result::failed
          : skipped_in(test.totals) > 0    ? Result::skipped
                                           : Result::passed);
  }
};
// NOLINTEND(readability-identifier-naming)

CATCH_REGISTER_REPORTER("grader", Reporter)

const std::string unwanted = "unwanted_by_the_grader_";

Catch::Session& session() {
  static Catch::Session only;
  const std::string pattern = "~" + unwanted + "*";
  const std::vector<const char*> arguments = {"suite", "--reporter", "grader", "--order",
                                              "decl",  "--rng-seed", "0",      pattern.c_str()};
  only.applyCommandLine(static_cast<int>(arguments.size()), arguments.data());
  return only;
}

}  // namespace

void list_tests(int /*argc*/, char** /*argv*/) {
  for (const auto& each : Catch::getAllTestCasesSorted(session().config())) {
    const Catch::TestCaseInfo& test = info_of(each);
    listed({test.name, "", test.tagsAsString(), test.lineInfo.line, test.isHidden()});
  }
}

void run_tests(const std::vector<std::string>& names, int /*argc*/, char** /*argv*/) {
  // Catch2's filters cannot tell "operator*" from "operator/", so the other tests are renamed.
  Catch::Session& tests = session();
  for (const auto& each : Catch::getAllTestCasesSorted(tests.config())) {
    auto& name = const_cast<std::string&>(info_of(each).name);
    if (!is_wanted(name, names)) {
      name.insert(0, unwanted);
    }
  }
  tests.run();
}

}  // namespace __grader
