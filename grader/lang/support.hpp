#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/lang/language.hpp"

namespace grader {

// These types are defined by the layers that use LanguageSupport.
struct Assignment;
struct Exercise;
struct Failure;
struct Part;
struct PartOutcomes;
struct ProgramReruns;
struct ProgramSources;
struct Runnable;
struct RunOptions;
struct SampleSolution;
struct SourceFile;
struct Token;
class Tools;

namespace audit {
struct Mutant;
struct Stub;
}  // namespace audit
namespace intake {
struct Gathering;
struct SourceText;
}  // namespace intake
namespace repair {
class EditSpace;
struct FailingCode;
}  // namespace repair
namespace sandbox {
struct Finished;
}
namespace submitted {
struct Source;
}

/// A compiler or an interpreter, as it is installed on this machine.
struct InstalledTool {
  std::filesystem::path program;
  std::string version;
  std::string identity;  ///< Changes whenever the tool or the grader does.
};

/// All that the grader asks of a programming language. Each folder in lang/ has one of these, and
/// cli/registry.cpp lists them. Usable from any thread.
class LanguageSupport {
 public:
  explicit LanguageSupport(LanguageTraits traits) : traits_(std::move(traits)) {}
  LanguageSupport(const LanguageSupport&) = delete;
  LanguageSupport& operator=(const LanguageSupport&) = delete;
  virtual ~LanguageSupport() = default;

  const LanguageTraits& traits() const { return traits_; }

  // Reading a student's files.

  /// Whether a trimmed line suggests this language. Used if a file's name does not show a language.
  virtual bool is_typical(std::string_view line) const = 0;

  /// Splits any text into tokens, without its comments. The tokens point into `code`.
  virtual std::vector<Token> tokens(std::string_view code) const = 0;

  /// Whether the language reserves a word, so that it cannot be a student's name for something.
  virtual bool reserves(std::string_view word) const = 0;

  /// Decodes the bytes again if the file declares its own encoding.
  virtual void obey_declared_encoding(const std::string& /*bytes*/,
                                      intake::SourceText& /*text*/) const {}

  /// Adds the student's other files that the exercise's file needs. Throws intake::Refusal.
  virtual void gather(intake::Gathering& gathering, const Exercise& exercise) const = 0;

  /// Whether the code defines the function at which a program starts.
  virtual bool defines_main(std::string_view /*code*/) const { return false; }

  /// Whether the code frees memory itself, so that it could also leak some.
  virtual bool frees_memory(const std::vector<SourceFile>& /*files*/) const { return false; }

  // Finding the language's tools. These throw Fault if the machine lacks something.

  /// Throws InputError if an option for this language is wrong, even if no student uses it.
  virtual void validate(const RunOptions& /*options*/) const {}

  virtual InstalledTool tool(Tools& tools) const = 0;

  /// Makes a run with these options use `tool`, whatever its assignment needs.
  virtual void pin(const InstalledTool& /*tool*/, RunOptions& /*options*/) const {}

  /// Returns the versions of the tool and of the libraries that the exercise needs.
  virtual std::string require(const Exercise& exercise, Tools& tools) const = 0;

  /// The installed packages that a source uses, so that a regrade notices when one changes.
  virtual std::vector<std::string> packages_used(const submitted::Source& /*source*/,
                                                 Tools& /*tools*/) const {
    return {};
  }

  /// For the self-test: a right and a broken solution for each way in which the language is graded.
  virtual std::vector<SampleSolution> samples() const = 0;

  // Whole programs.

  /// The student's files plus the assignment's given code, which replaces files of the same name.
  virtual ProgramSources program_sources(const submitted::Source& source,
                                         const Assignment& assignment) const = 0;

  /// The sources of a teacher's own program, such as a validator.
  virtual ProgramSources tool_sources(const submitted::Source& source) const = 0;

  /// Code that does not compile gives a Runnable with a failure.
  virtual Runnable build_program(const ProgramSources& sources, Tools& tools) const = 0;

  /// Whether the code computes in single precision, which widens the default tolerance.
  virtual bool uses_float(std::string_view code) const = 0;

  /// Why a program ended with an exit code other than 0.
  virtual Failure explain_exit(const sandbox::Finished& run, std::string_view code) const = 0;

  /// Learns more about a part's outcomes by building and running its program in other ways.
  virtual void examine(PartOutcomes& /*outcomes*/, const std::vector<SourceFile>& /*files*/,
                       const ProgramReruns& /*reruns*/, Tools& /*tools*/) const {}

  // Generating code. A whole program's starter is program.mustache in the language's folder.

  /// A starter file whose definitions build, but throw when used, so that no check passes by
  /// chance. Called only if the language has `answers_calls`.
  virtual std::string starter(const Exercise& exercise, const Assignment& assignment) const = 0;

  /// Replaces the bodies of all the functions that a part covers. `stubs` are keyed by full name,
  /// and a function without one does nothing. Constructors are emptied too, which may not compile,
  /// unless `keep_constructors` is set.
  virtual void stub_functions(std::vector<SourceFile>& files, const Part& part,
                              const Exercise& exercise,
                              const std::map<std::string, audit::Stub>& stubs,
                              bool keep_constructors) const = 0;

  virtual std::string stub_program(const audit::Stub& stub) const = 0;

  /// Whether a part's code seems to depend only on its arguments: it uses no randomness, clock,
  /// input or variable that outlives a call.
  virtual bool has_fixed_answers(const Part& part, const std::vector<SourceFile>& files) const = 0;

  // Mutants. These are called only if the language has `has_mutants`.

  /// Returns the file's distinct mutants, in source order. Some may not compile.
  virtual std::vector<audit::Mutant> mutants_of(const SourceFile& file) const = 0;

  /// The functions and classes that a part's code may use, each with the number of mentions that
  /// lead to it. The result may include too many, but never too few.
  virtual std::map<std::string, int> reach_of(const Part& /*part*/,
                                              const std::vector<SourceFile>& /*files*/) const {
    return {};
  }

  /// A hash of the optimised code of `source`, which is `original` or a mutant of it. Two sources
  /// with the same hash behave the same. Empty if nothing can be proved.
  virtual std::string object_code(const submitted::Source& /*source*/,
                                  const submitted::Source& /*original*/,
                                  const Exercise& /*exercise*/, Tools& /*tools*/) const {
    return "";
  }

  // Repairs.

  /// The small edits that might mend a student's code, and a quick way to try them.
  virtual std::unique_ptr<repair::EditSpace> edit_space(const repair::FailingCode& code,
                                                        Tools& tools) const = 0;

 private:
  LanguageTraits traits_;
};

}  // namespace grader
