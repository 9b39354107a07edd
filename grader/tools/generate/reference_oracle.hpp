#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/judge/probing/generated_case.hpp"
#include "grader/judge/probing/reference.hpp"

namespace grader::generate {

/// The versions of the reference, asked about one part's inputs. An answer is only used if it can
/// be trusted: C++ runs with sanitizers, each input is asked twice, and all versions must agree.
class ReferenceOracle {
 public:
  /// Throws InputError if the reference lacks the part's exercise.
  ReferenceOracle(const inputs::Space& space, probing::Reference& reference, Tools& tools);

  /// Nothing for an input that has to be left out. Of an object's calls, those that a guard forbids
  /// are dropped. Throws InputError, showing the input, if a version crashes, breaks a property or
  /// answers at random.
  std::optional<probing::GeneratedCase> ask(inputs::Sample input);

  /// Throws InputError if a guard has never held.
  void require_guards() const;

  /// On the inputs that were left out, and those that the other language may answer otherwise.
  std::vector<std::string> warnings() const;

 private:
  struct Member {
    std::string file;
    Language language;
    std::unique_ptr<probing::SolutionRunner> runner;
  };

  /// Inputs left out for one reason.
  struct Omission {
    std::size_t count = 0;
    std::string first;
  };

  probing::GeneratedCase case_of(const inputs::Sample& input, const Member& member) const;
  bool drop_forbidden(inputs::Sample& input, const probing::GeneratedCase& generated);
  void note_guards(const inputs::Sample& held);
  bool agrees(const inputs::Sample& input, const probing::GeneratedCase& generated,
              const Member& member);
  void note_hazards(const inputs::Sample& input, const probing::GeneratedCase& generated);
  void omit(const std::string& reason, const std::string& example);
  [[noreturn]] void report_failure(const inputs::Sample& input, const Member& member) const;
  [[noreturn]] void fail(const Member& member, const std::string& cause) const;

  const inputs::Space& space_;
  RunEnvironment roomy_;
  std::map<Language, Artifacts> versions_;
  std::vector<Member> members_;
  std::map<std::string, inputs::Breach> breaches_;  ///< By the guard's source.
  std::set<const Condition*> held_;
  std::map<std::string, Omission> omissions_;
  std::map<std::string, std::string> hazards_;  ///< Each with the first input that has it.
};

}  // namespace grader::generate
