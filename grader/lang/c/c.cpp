#include "grader/lang/c/c.hpp"

#include <algorithm>

#include "grader/lang/cpp/gcc_language.hpp"

namespace grader {
namespace {

constexpr const char* right_c_program = R"(#include <stdio.h>
int main(void) { int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
)";

std::vector<std::string> c_flags(const Compiler& compiler) {
  std::vector<std::string> flags = {"-std=gnu17"};
  if (compiler.major_version() >= 14) {
    flags.emplace_back("-fpermissive");  // GCC 14 rejects old C that earlier ones only warn about.
  }
  return flags;
}

/// Returns a wrapper that makes a `void main()` exit with 0. C leaves its exit code undefined.
std::string wrap_void_main(const SourceFile& unit) {
  const std::array<std::string_view, 3> head = {"void", "main", "("};
  const std::vector<std::string> words = words_of(unit.text);
  return std::search(words.begin(), words.end(), head.begin(), head.end()) == words.end() ? "" : R"(
void __real_main(int, char**, char**);
int __wrap_main(int count, char** arguments, char** environment) {
  __real_main(count, arguments, environment);
  return 0;
})";
}

class C : public GccLanguage {
 public:
  C()
      : GccLanguage(
            {.key = "c",
             .name = "C",
             .tool = "compiler",
             .extensions = {".c"},
             .comment = "//",
             .is_compiled = true,
             .has_mutants = true},
            {.name = "c", .flags = c_flags, .main_wrapper = wrap_void_main, .truth = {"0", "1"}}) {}

  std::vector<SampleSolution> samples() const override {
    return {{true, "a right C program", right_c_program, {Verdict::passed}}, unlinkable_program()};
  }
};

}  // namespace

const LanguageSupport& c_language() {
  static const C language;
  return language;
}

}  // namespace grader
