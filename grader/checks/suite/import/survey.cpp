#include "grader/checks/suite/import/survey.hpp"

#include <algorithm>

#include "grader/checks/suite/static_asserts.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/lang/stub.hpp"
#include "grader/lang/support.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::suites {
namespace {

constexpr RunLimits survey_limits{
    .cpu = std::chrono::seconds(60), .memory_mb = 4096, .output_kb = 32 << 10, .disk_mb = 256};

/// The first line of the first function or class that has one of the names.
std::optional<int> first_use(const Names& names, const std::string& text) {
  for (const Item& item : outline(text)) {
    if ((item.body || item.kind == Item::Kind::type) &&
        std::ranges::any_of(words_of(item.text_in(text)),
                            [&](const std::string& word) { return names.contains(word); })) {
      return item.start.line;
    }
  }
  return std::nullopt;
}

class SuiteSurvey {
 public:
  SuiteSurvey(Suite& suite, const Exercise& exercise, Tools& tools)
      : suite_(suite), exercise_(exercise), tools_(tools) {}

  std::vector<SurveyedTest> run(const std::vector<SourceFile>& reference) {
    const SuiteProgram executable = build(reference);
    if (!executable.errors.empty()) {
      const Diagnostic& error = executable.errors.front();
      const std::string remark =
          tools_.get<SuiteBuilder>().framework_of(suite_, exercise_).remark();
      throw InputError(shown_name(error.file), error.line,
                       "the suite and the reference do not compile together: " + error.message +
                           (remark.empty() ? "" : "\n" + std::string(trim(remark))));
    }
    list(executable);
    group_static_asserts(reference);
    std::set<fs::path> overwritten;
    for (std::size_t index = 0; index < tests_.size(); ++index) {
      if (!tests_[index].is_skipped) {
        std::ranges::copy(try_test(executable, index),
                          std::inserter(overwritten, overwritten.end()));
      }
    }
    drop_outputs(executable, overwritten);
    try_empty_bodies(reference);
    return std::move(tests_);
  }

 private:
  SuiteProgram build(const std::vector<SourceFile>& files) const {
    return tools_.get<SuiteBuilder>().build(suite_, exercise_, files, Sanitizers::off);
  }

  void list(const SuiteProgram& executable) {
    const TestRun listing =
        run_tests(executable, suite_, {}, survey_limits, survey_limits.cpu, tools_);
    if (listing.status == TestRun::TestStatus::unfinished) {
      const std::string cause = listing.ending
                                    ? say(listing.ending->message)
                                    : "Nothing defines " + listing.undefined.value_or("");
      throw InputError(suite_.code.front().name,
                       "the suite could not list its tests. " + cause + "\n" +
                           abbreviate(printable(trim(listing.standard_error)), 1000));
    }
    for (const ListedTest& test : listing.listed) {
      if (std::ranges::count(tests_, test.name, &ListedTest::name) == 0) {
        tests_.push_back({test, test.is_disabled});
      }
    }
  }

  /// A static_assert joins the GoogleTest suite of the first test that uses something which it
  /// names of the reference's, or else that of the nearest test.
  void group_static_asserts(const std::vector<SourceFile>& reference) {
    std::vector<SourceFile> files = code_of(suite_);
    const std::string main_text = files.front().text;
    std::ranges::move(given_code(tools_.assignment()), std::back_inserter(files));
    const Names students = outer_names_in(reference);
    for (const auto& [name, text] : files) {
      for (const StaticAssert& assertion : static_asserts_in(shown_name(name), text)) {
        Names subjects = names_in(assertion.text_in(text));
        std::erase_if(subjects, [&](const std::string& each) { return !students.contains(each); });
        if (const auto test = std::ranges::find(tests_, assertion.test, &ListedTest::name);
            test != tests_.end()) {
          test->group = group_from(first_use(subjects, main_text).value_or(test->line));
        }
      }
    }
  }

  /// The group of the first test that starts at or after the line, or else of the last test.
  std::string group_from(int line) const {
    return std::ranges::min(tests_, {},
                            [&](const SurveyedTest& test) {
                              return std::tuple(test.is_skipped || is_static_assert(test.name),
                                                test.line < line, std::abs(test.line - line));
                            })
        .group;
  }

  TestRun run_test(const SuiteProgram& executable, const SurveyedTest& test,
                   sandbox::Duration allowance = survey_limits.cpu) const {
    std::vector<std::string> names;
    for (const std::size_t earlier : test.after) {
      names.push_back(tests_[earlier].name);
    }
    names.push_back(test.name);
    return run_tests(executable, suite_, names, survey_limits, allowance, tools_);
  }

  /// A test that fails alone may need what earlier tests leave behind. Returns what it overwrote.
  std::vector<fs::path> try_test(const SuiteProgram& executable, std::size_t index) {
    SurveyedTest& test = tests_[index];
    TestRun run = run_test(executable, test);
    if (run.undefined) {
      throw InputError(suite_.code.front().name, test.line,
                       "nothing defines " + *run.undefined +
                           "; add its source with --given, or its library with --flag=-lNAME");
    }
    test.is_skipped = run.status == TestRun::TestStatus::skipped;
    if (run.status != TestRun::TestStatus::passed && !test.is_skipped &&
        !(run.ending && is_overrun(run.ending->verdict))) {
      for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (tests_[earlier].passes && !is_static_assert(tests_[earlier].name)) {
          test.after.push_back(earlier);
        }
      }
      run = test.after.empty() ? run : run_test(executable, test);
    }
    test.passes = run.status == TestRun::TestStatus::passed;
    if (!test.passes) {
      test.after.clear();
      return {};
    }
    // Elapsed time counts only for a test that plainly sleeps, since it depends on the load.
    const bool sleeps = run.usage.wall > run.usage.cpu * 4 + std::chrono::milliseconds(500);
    test.seconds = std::chrono::duration<double>(sleeps ? run.usage.wall : run.usage.cpu).count();
    test.printed_bytes = run.standard_output.size() + run.standard_error.size();
    return run.overwritten;
  }

  /// A file that the reference once wrote would let a student's code pass without writing it.
  void drop_outputs(const SuiteProgram& executable, const std::set<fs::path>& overwritten) {
    for (const fs::path& name : overwritten) {
      const std::vector<GivenFile> all = suite_.data;
      std::erase_if(suite_.data, [&](const GivenFile& file) { return file.name == name; });
      if (std::ranges::any_of(tests_, [&](const SurveyedTest& test) {
            return test.passes && run_test(executable, test).status != TestRun::TestStatus::passed;
          })) {
        suite_.data = all;
      }
    }
  }

  void try_empty_bodies(std::vector<SourceFile> files) {
    Language().support().stub_functions(files, {}, exercise_, {}, false);
    const SuiteProgram stub = build(files);
    for (SurveyedTest& test : tests_) {
      const std::chrono::duration<double> time(test.seconds * 2 + 0.25);
      test.passes_when_empty =
          stub.program && test.passes &&
          run_test(stub, test, std::chrono::duration_cast<sandbox::Duration>(time)).status ==
              TestRun::TestStatus::passed;
    }
  }

  Suite& suite_;
  const Exercise& exercise_;
  Tools& tools_;
  std::vector<SurveyedTest> tests_;
};

}  // namespace

std::vector<SurveyedTest> survey(Suite& suite, const Exercise& exercise,
                                 const std::vector<SourceFile>& reference, Tools& tools) {
  return SuiteSurvey(suite, exercise, tools).run(reference);
}

}  // namespace grader::suites
