#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/mutant.hpp"

namespace grader::audit {

/// The teacher's word that a mutant does what the reference does, on every valid input.
struct EquivalentMutant {
  MutantSignature mutant;
  std::string reason;
};

/// Those in the assignment's audit.json, if it has one. Throws InputError.
std::vector<EquivalentMutant> load_equivalents(const Assignment& assignment);

/// As an entry of that file names it.
nlohmann::ordered_json to_json(const MutantSignature& signature);

}  // namespace grader::audit
