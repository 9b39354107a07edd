#include "grader/selftest/solutions.hpp"

namespace grader::selftest {
namespace {

constexpr const char* right_calls = R"(#include <algorithm>
#include <string>
#include <vector>
int twice(int n) { return 2 * n; }
std::vector<std::string> swapped(std::vector<std::string> words) {
  std::prev_permutation(words.begin(), words.end());
  return words;
}
double half(double x) { return x / 2; }
int negated(int n) { return -n; }
)";

constexpr const char* broken_calls = R"(#include <string>
#include <vector>
int never_defined(int n);
int twice(int n) { return 2 * n; }
std::vector<std::string> swapped(std::vector<std::string> words) { return {words[1], words[0]}; }
double half(double x) { return x / never_declared; }
int negated(int n) { return never_defined(n); }
)";

constexpr const char* right_python_calls = R"(def twice(n): return 2 * n
def swapped(words): return list(reversed(words))
def half(x): return x / 2
def negated(n): return -n
)";

constexpr const char* broken_python_calls = R"(def twice(n): return 2 * n
def swapped(words): return words[::-1]
def half(x): return x / / 2
def negated(n): return never_defined(n)
)";

constexpr const char* right_program = R"(#include <iostream>
int main() { int a = 0, b = 0; std::cin >> a >> b; std::cout << a + b << std::endl; }
)";

constexpr const char* right_c_program = R"(#include <stdio.h>
int main(void) { int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
)";

constexpr const char* unlinkable_program =
    "int never_defined(void);\nint main(void) { return never_defined(); }\n";

}  // namespace

const std::vector<Solution>& solutions() {
  using enum Language;
  using enum Verdict;
  static const std::vector<Solution> all = {
      {{cpp, false}, "right C++", right_calls, {passed, passed, passed, passed}},
      {{cpp, false},
       "broken C++",
       broken_calls,
       {passed, rule_broken, compile_error, compile_error}},
      {{python, false}, "right Python", right_python_calls, {passed, passed, passed, passed}},
      {{python, false},
       "broken Python",
       broken_python_calls,
       {passed, rule_broken, compile_error, runtime_error}},
      {{cpp, true}, "a right C++ program", right_program, {passed}},
      {{cpp, true}, "a broken C++ program", unlinkable_program, {compile_error}},
      {{c, true}, "a right C program", right_c_program, {passed}},
      {{c, true}, "a broken C program", unlinkable_program, {compile_error}},
      {{python, true}, "a right Python program", "print(sum(map(int, input().split())))", {passed}},
      {{python, true}, "a broken Python program", "print(", {compile_error}}};
  return all;
}

}  // namespace grader::selftest
