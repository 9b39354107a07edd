#include "grader/lang/cpp/cpp.hpp"

#include "grader/lang/cpp/gcc_language.hpp"

namespace grader {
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

constexpr const char* right_program = R"(#include <iostream>
int main() { int a = 0, b = 0; std::cin >> a >> b; std::cout << a + b << std::endl; }
)";

std::vector<std::string> cpp_flags(const Compiler& /*compiler*/) {
  return {"-std=c++20"};
}

class Cpp : public GccLanguage {
 public:
  Cpp()
      : GccLanguage({.key = "cpp",
                     .name = "C++",
                     .tool = "compiler",
                     .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
                     .rescued_extensions = {".cp"},
                     .comment = "//",
                     .scope_separator = "::",
                     .is_compiled = true,
                     .answers_calls = true,
                     .has_mutants = true},
                    {.name = "c++",
                     .flags = cpp_flags,
                     .forgiven_headers = {"cstdint", "algorithm"},
                     .truth = {"false", "true"}}) {}

  std::vector<SampleSolution> samples() const override {
    using enum Verdict;
    return {
        {false, "right C++", right_calls, {passed, passed, passed, passed}},
        {false, "broken C++", broken_calls, {passed, rule_broken, compile_error, compile_error}},
        {true, "a right C++ program", right_program, {passed}},
        unlinkable_program()};
  }

  /// Problem packages' validators use GCC's extensions.
  ProgramSources tool_sources(const submitted::Source& source) const override {
    ProgramSources sources = GccLanguage::tool_sources(source);
    sources.flags = {"-std=gnu++20"};
    return sources;
  }
};

}  // namespace

const LanguageSupport& cpp_language() {
  static const Cpp language;
  return language;
}

}  // namespace grader
