#include "grader/outcome/cause.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(Cause, IsTheSameForACallAndForAWholeProgram) {
  EXPECT_EQ(cause_of(Message{"crash.abort"}), Cause::aborted);
  EXPECT_EQ(cause_of(Message{"trial.abort"}), Cause::aborted);
}

TEST(Cause, AWholeFamilyOfMessagesCanShareOne) {
  EXPECT_EQ(cause_of(Message{"missing.declaration"}), Cause::unusable_file);
  EXPECT_EQ(cause_of(Message{"intake.rivals"}), Cause::other_doubt);
  EXPECT_EQ(cause_of(Message{"intake.document"}), Cause::misnamed_file);
  EXPECT_TRUE(is_from_intake(Cause::misnamed_file));
  EXPECT_FALSE(is_from_intake(Cause::uninitialised));
}

// A student may read of an unusable file even at a hidden check, and this message quotes the check.
TEST(Cause, AMismatchWithOneChecksTypesIsNotAboutTheFile) {
  EXPECT_EQ(cause_of(Message{"compile_error.mismatch"}), Cause::other);
}

}  // namespace
}  // namespace grader
