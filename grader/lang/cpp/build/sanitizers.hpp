#pragma once

#include <string>
#include <vector>

namespace grader {

/// Flags for line tables only. With DWARF 5, addr2line 2.40 puts some lines in the wrong file.
inline const std::vector<std::string> line_flags = {"-gdwarf-4", "-g1"};

/// The compile and link flags for a build that stops at the first invalid operation and says where
/// it was. They enable only those UBSan checks whose errors can cause a crash.
inline std::vector<std::string> sanitizer_flags() {
  std::vector<std::string> flags = {
      "-O0", "-fsanitize=address,null,bounds,return,integer-divide-by-zero,vla-bound",
      "-fno-sanitize-recover=all", "-fno-sanitize-undefined-trap-on-error",
      // A huge array would otherwise reach past the stack's end, into whatever lies there.
      "-fstack-clash-protection",
      // Makes each check a function call, which is quicker to compile.
      "--param=asan-instrumentation-with-call-threshold=0"};
  flags.insert(flags.end(), line_flags.begin(), line_flags.end());
  flags.emplace_back("-D_GLIBCXX_DEBUG");  // Detects bad indices and stale iterators.
  return flags;
}

/// What a variable holds until it is given a value.
enum class Fill { pattern, zero };

inline std::string fill_flag(Fill fill) {
  return fill == Fill::zero ? "-ftrivial-auto-var-init=zero" : "-ftrivial-auto-var-init=pattern";
}

/// How much a sanitized build with the harness checks.
enum class SanitizerLevel {
  without_null,  ///< Checking for null pointers takes over a quarter of the compiler's time.
  usual,
  strict  ///< Also arithmetic that has no defined result, though it would not crash.
};

inline std::vector<std::string> sanitizer_flags(SanitizerLevel sanitizer_level) {
  std::vector<std::string> flags = sanitizer_flags();
  if (sanitizer_level == SanitizerLevel::without_null) {
    flags.emplace_back("-fno-sanitize=null");
  } else if (sanitizer_level == SanitizerLevel::strict) {
    flags.emplace_back("-fsanitize=signed-integer-overflow,shift,float-cast-overflow");
  }
  return flags;
}

}  // namespace grader
