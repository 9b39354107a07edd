#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/judge/probing/generated_case.hpp"
#include "grader/judge/probing/reference.hpp"

namespace grader::generate {

/// Gets the answers to one part's inputs from the reference, in each of its languages. An answer is
/// used only if trusted: C++ runs with sanitizers, each input runs twice, and all languages agree.
class ReferenceOracle {
 public:
  /// Throws InputError if the reference lacks the part's exercise.
  ReferenceOracle(const inputs::Space& space, probing::Reference& reference, Tools& tools);

  /// Returns nothing for an input that has to be left out. Drops the calls on an object that a
  /// guard (a precondition) forbids. Throws InputError, showing the input, if a version of the
  /// reference crashes, breaks a property or answers at random.
  std::optional<probing::GeneratedCase> ask(inputs::Sample input);

  /// Throws InputError if a guard has never held.
  void require_guards() const;

  /// Warnings about inputs that were left out, or that another language may answer differently.
  std::vector<std::string> warnings() const;

 private:
  struct ReferenceFile {
    std::string file;
    Language language;
    std::unique_ptr<probing::SolutionRunner> runner;
  };

  /// Inputs left out for one reason.
  struct Omission {
    std::size_t count = 0;
    std::string first;
  };

  probing::GeneratedCase case_of(const inputs::Sample& input, const ReferenceFile& version) const;
  bool drop_forbidden(inputs::Sample& input, const probing::GeneratedCase& generated);
  void note_guards(const inputs::Sample& held);
  bool agrees(const inputs::Sample& input, const probing::GeneratedCase& generated,
              const ReferenceFile& version);
  void note_hazards(const inputs::Sample& input, const probing::GeneratedCase& generated);
  void omit(const std::string& reason, const std::string& example);
  [[noreturn]] void report_failure(const inputs::Sample& input, const ReferenceFile& version) const;
  [[noreturn]] void fail(const ReferenceFile& version, const std::string& cause) const;

  const inputs::Space& space_;
  RunEnvironment roomy_;
  std::map<Language, Artifacts> artifacts_;
  std::vector<ReferenceFile> versions_;
  std::map<std::string, inputs::Breach> breaches_;  ///< By the guard's source.
  std::set<const Condition*> held_;
  std::map<std::string, Omission> omissions_;
  std::map<std::string, std::string> hazards_;  ///< Each hazard, with its first input.
};

}  // namespace grader::generate
