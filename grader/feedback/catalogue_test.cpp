#include "grader/feedback/catalogue.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(Catalogue, ACountOfOneTakesTheSingularWhereThereIsOne) {
  EXPECT_EQ(say(counted("report.students", 1)), "1 student");
  EXPECT_EQ(say(counted("report.students", 11)), "11 students");
  EXPECT_EQ(say(counted("no.such.key", 1)), "no.such.key count=1");
}

}  // namespace
}  // namespace grader
