#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/mutant.hpp"

namespace grader::audit {

/// The teacher's claim that a mutant behaves like the reference on every valid input.
struct EquivalentMutant {
  MutantSignature mutant;
  std::string reason;
};

/// Reads the entries of the assignment's audit.json, if that file exists. Throws InputError.
std::vector<EquivalentMutant> load_equivalents(const Assignment& assignment);

/// The keys that identify a mutant in an entry of audit.json.
nlohmann::ordered_json to_json(const MutantSignature& signature);

}  // namespace grader::audit
