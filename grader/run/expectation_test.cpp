#include "grader/run/expectation.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace grader {
namespace {

/// The output of a call that prints `printed`, and returns `repr` unless that is empty.
steps::Transcript output_of(const std::string& repr, const std::string& printed = "") {
  steps::Transcript output;
  output.append(printed);
  if (!repr.empty()) {
    output.add_spelled(steps::Piece::Origin::prompt, repr, true);
    output.separate("\n", steps::Piece::Origin::prompt);
  }
  return output;
}

Step check_of(const std::string& source, const std::string& want) {
  return {.source = source, .want = want, .part = "f", .is_check = true};
}

class Expecting : public testing::Test {
 protected:
  Expectation of(const Step& step) const { return {where, step, &part, &exercise, uses_float}; }

  bool passes(const Step& step, const steps::Transcript& got) const {
    Printing printing;
    return of(step).is_met_by(got, printing);
  }

  bool passes_by_raising(const Step& step, const std::vector<std::string>& types,
                         const std::string& message) const {
    return of(step).is_met_by(types, message);
  }

  Case where;
  Exercise exercise{.name = "ex1"};
  Part part{.name = "f", .exercise = "ex1"};
  bool uses_float = false;
};

TEST_F(Expecting, ExtraPrintingIsForgivenUnlessThePartExpectsPrintedOutput) {
  const Step step = check_of("f(2)", "4\n");
  Printing printing;
  EXPECT_TRUE(of(step).is_met_by(output_of("4", "here\n"), printing));
  EXPECT_TRUE(printing.ignored.contains(&step));
  part.prints = true;
  EXPECT_FALSE(passes(step, output_of("4", "here\n")));
}

TEST_F(Expecting, PrintingTheAnswerDoesNotExcuseAWrongResult) {
  EXPECT_FALSE(passes(check_of("f(2)", "4\n"), output_of("5", "4\n")));
}

TEST_F(Expecting, OnlyASetUpStepMayReturnWhatTheExampleDoesNotShow) {
  Step step = check_of("f(2)", "");
  EXPECT_FALSE(passes(step, output_of("4")));
  step.is_check = false;
  EXPECT_TRUE(passes(step, output_of("4")));
}

TEST_F(Expecting, SinglePrecisionWidensOnlyTheDefaultTolerance) {
  const Step step = check_of("f(2)", "0.1\n");
  const steps::Transcript single = output_of("0.10000000149011612");
  EXPECT_FALSE(passes(step, single));
  uses_float = true;
  EXPECT_TRUE(passes(step, single));
  EXPECT_FALSE(passes(step, output_of("0.100001")));
  part.tolerance = steps::Tolerance();
  EXPECT_FALSE(passes(step, single));
}

TEST_F(Expecting, ValuesThatShouldDifferAreComparedExactly) {
  EXPECT_TRUE(of(check_of("f(2) != 0.3", "True\n")).comparison_tolerance().is_zero());
  EXPECT_TRUE(of(check_of("f(2) == 0.3", "False\n")).comparison_tolerance().is_zero());
  EXPECT_FALSE(of(check_of("f(2) == 0.3", "True\n")).comparison_tolerance().is_zero());
  EXPECT_FALSE(of(check_of("f(2) != 0.3", "False\n")).comparison_tolerance().is_zero());
}

TEST_F(Expecting, ADictsOrderCountsOnceAnExampleReordersItsInput) {
  const Step step = check_of("f({1: 5, 2: 6})", "{1: 5, 2: 6}\n");
  EXPECT_TRUE(passes(step, output_of("{2: 6, 1: 5}")));
  where.steps.push_back(check_of("f({3: 8, 4: 7})", "{4: 7, 3: 8}\n"));
  EXPECT_FALSE(passes(step, output_of("{2: 6, 1: 5}")));
  EXPECT_TRUE(passes(step, output_of("{1: 5, 2: 6}")));
}

TEST_F(Expecting, AnExceptionNeedsTheClassOrASubclassAndTheSameMessage) {
  Step step = check_of("f(2)", "");
  step.raises = "ValueError: too small\n";
  EXPECT_TRUE(passes_by_raising(step, {"ex1.TooSmall", "ValueError", "Exception"}, "too small"));
  EXPECT_FALSE(passes_by_raising(step, {"ValueError", "Exception"}, "too large"));
  EXPECT_FALSE(passes_by_raising(step, {"Exception"}, "too small"));
  EXPECT_FALSE(passes(step, output_of("")));
}

TEST_F(Expecting, AnExceptionsNameAloneIsMetByAnyMessage) {
  const Step step = check_of("f(2)", "ValueError\n");
  EXPECT_TRUE(passes_by_raising(step, {"ValueError", "Exception"}, "too small"));
  EXPECT_FALSE(passes_by_raising(step, {"TypeError", "Exception"}, "too small"));
}

}  // namespace
}  // namespace grader
