#pragma once

#include "grader/lang/cpp/build/program_builder.hpp"
#include "grader/lang/support.hpp"
#include "grader/run/sample_solution.hpp"

namespace grader {

/// What C and C++ have in common: the preprocessor, GCC, and undefined behaviour.
class GccLanguage : public LanguageSupport {
 public:
  GccLanguage(LanguageTraits traits, Dialect dialect)
      : LanguageSupport(std::move(traits)), dialect_(std::move(dialect)) {}

  bool is_typical(std::string_view line) const override;
  std::vector<Token> tokens(std::string_view code) const override;
  bool reserves(std::string_view word) const override;
  void gather(intake::Gathering& gathering, const Exercise& exercise) const override;
  bool defines_main(std::string_view code) const override;
  bool frees_memory(const std::vector<SourceFile>& files) const override;

  InstalledTool tool(Tools& tools) const override;
  std::string require(const Exercise& exercise, Tools& tools) const override;

  ProgramSources program_sources(const submitted::Source& source,
                                 const Assignment& assignment) const override;
  ProgramSources tool_sources(const submitted::Source& source) const override;
  Runnable build_program(const ProgramSources& sources, Tools& tools) const override;
  bool uses_float(std::string_view code) const override;
  Failure explain_exit(const sandbox::Finished& run, std::string_view code) const override;
  void examine(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
               const ProgramReruns& reruns, Tools& tools) const override;

  std::string starter(const Exercise& exercise, const Assignment& assignment) const override;
  void stub_functions(std::vector<SourceFile>& files, const Part& part, const Exercise& exercise,
                      const std::map<std::string, audit::Stub>& stubs,
                      bool keep_constructors) const override;
  std::string stub_program(const audit::Stub& stub) const override;
  bool has_fixed_answers(const Part& part, const std::vector<SourceFile>& files) const override;

  std::vector<audit::Mutant> mutants_of(const SourceFile& file) const override;
  std::map<std::string, int> reach_of(const Part& part,
                                      const std::vector<SourceFile>& files) const override;
  std::string object_code(const submitted::Source& source, const submitted::Source& original,
                          const Exercise& exercise, Tools& tools) const override;

  std::unique_ptr<repair::EditSpace> edit_space(const repair::FailingCode& code,
                                                Tools& tools) const override;

 protected:
  /// A sample for the self-test that compiles but does not link.
  SampleSolution unlinkable_program() const;

 private:
  Dialect dialect_;
};

}  // namespace grader
