#include "grader/lang/c/c.hpp"

#include <gtest/gtest.h>

#include "grader/lang/cpp/cpp.hpp"

namespace grader {
namespace {

std::string language_named_by(const std::string& file) {
  register_languages({&cpp_language(), &c_language()});
  const auto language = language_of_source(file);
  return language ? (*language)->name : "none";
}

TEST(Extensions, OnlyTheirCaseTellsCFromCpp) {
  EXPECT_EQ(language_named_by("a.c"), "C");
  EXPECT_EQ(language_named_by("a.C"), "C++");
  EXPECT_EQ(language_named_by("OLD.CPP"), "none");
  EXPECT_EQ(language_named_by("a.h"), "none");
}

}  // namespace
}  // namespace grader
