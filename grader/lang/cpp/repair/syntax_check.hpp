#pragma once

#include <string>
#include <vector>

#include "grader/edits/edit_space.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/build/program_builder.hpp"
#include "grader/run/tools.hpp"

namespace grader::repair {

/// Asks the compiler for the errors in a student's files, which is much quicker than a build. It
/// only guides a search, so it need not agree with the real build in every case.
class SyntaxCheck {
 public:
  SyntaxCheck(const FailingCode& code, std::vector<std::string> units, const Dialect& dialect,
              Tools& tools);

  /// An error, at its innermost place in the student's files.
  struct Error {
    std::size_t file;
    Position position;
    std::string message;
  };

  struct SyntaxReport {
    std::vector<Error> errors;
    Corrections hints;      ///< The compiler's own fix-it hints.
    bool is_clean = false;  ///< If false, `errors` may still be empty.
  };

  SyntaxReport first_error(const std::vector<SourceFile>& files) const { return run(files, 1); }

  /// Also compiles the part's suites if the files have templates, since only a use shows their
  /// errors.
  SyntaxReport all_errors(const std::vector<SourceFile>& files) const { return run(files, 0); }

  /// The precompiled header saves time, but forgives a missing #include and may clash with a name.
  bool uses_header;

 private:
  SyntaxReport run(const std::vector<SourceFile>& files, int max_errors) const;

  const FailingCode& code_;
  std::vector<std::string> units_;
  const Dialect& dialect_;
  Tools& tools_;
};

}  // namespace grader::repair
