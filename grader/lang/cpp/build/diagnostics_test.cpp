#include "grader/lang/cpp/build/diagnostics.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace grader {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each error as its places and then its message.
std::vector<std::string> errors_in(std::string_view output) {
  std::vector<std::string> errors;
  for (const auto& [message, chain, symbol] : parse_errors(output)) {
    std::string text;
    for (const auto& [file, position, instance] : chain) {
      text += fmt::format("{}:{}:{} ", file, position.line, position.column);
    }
    errors.push_back(text + message);
  }
  return errors;
}

TEST(Diagnostics, FindsErrorsAndTheirPlaces) {
  EXPECT_THAT(errors_in("In file included from .binding.cpp:1:\n"
                        "./m.cpp: In function 'int f()':\n"
                        "./m.cpp:2:10: error: no x\n"
                        "own.h:1:10: fatal error: a.h: No such file\n"
                        "compilation terminated.\n"),
              ElementsAre("m.cpp:2:10 no x", "own.h:1:10 a.h: No such file"));
}

TEST(Diagnostics, AWarningIsNoErrorWhateverItSays) {
  EXPECT_THAT(errors_in("m.cpp:1:2: warning: #warning error: undefined reference to x\n"
                        "m.cpp:1:2: note: error: x\n"),
              IsEmpty());
}

TEST(Diagnostics, ATemplatesUsersLastUntilTheNextFunction) {
  EXPECT_THAT(errors_in("m.cpp: In instantiation of 'T g(T) [with T = int]':\n"
                        "m.cpp:5:4:   required from 'int f(T)'\n"
                        "<binding entry 0>:3:1:   required from here\n"
                        "m.cpp:2:1: error: a\n"
                        "m.cpp:3:1: error: b\n"
                        "m.cpp: At global scope:\n"
                        "m.cpp:9:1: error: c\n"),
              ElementsAre("m.cpp:2:1 m.cpp:5:4 <binding entry 0>:3:1 a",
                          "m.cpp:3:1 m.cpp:5:4 <binding entry 0>:3:1 b", "m.cpp:9:1 c"));
}

TEST(Diagnostics, TellsTheDriversFailureFromAFiles) {
  const std::string killed = "x86_64-linux-gnu-g++-12: fatal error: cc1plus is gone\n";
  EXPECT_EQ(failure_of_driver(killed + "compilation terminated.\n"), "cc1plus is gone");
  EXPECT_EQ(failure_of_driver("g++:1:1: fatal error: a.h: No such file\n"), std::nullopt);
  EXPECT_EQ(failure_of_driver("m.cpp:1:1: error: static assertion failed: \n" + killed),
            std::nullopt);
}

TEST(Diagnostics, AMessageIsShortAndPrintable) {
  const auto message =
      parse_errors("m.cpp:1:1: error: \x1b[2J" + std::string(9000, 'x')).at(0).message;
  EXPECT_LT(message.size(), 500);
  EXPECT_EQ(message.find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace grader
