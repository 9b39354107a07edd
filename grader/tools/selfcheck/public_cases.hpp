#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <vector>

#include "grader/tools/selfcheck/draft.hpp"
#include "grader/tools/selfcheck/selection.hpp"

namespace grader::selfcheck {

using Json = nlohmann::ordered_json;

/// Copies only the listed keys, so that a key added to the format stays private until it is listed.
Json only(const Json& object, std::initializer_list<const char*> keys);

/// The parts of an assignment's cases that went into a pack.
struct PublicCases {
  std::vector<std::string> files;  ///< The pack's case files.
  std::vector<fs::path> texts;     ///< The pack's texts, which hold the examples.
  std::vector<fs::path> suites;    ///< The pack's files of C++ tests.
  std::set<fs::path> sources;      ///< The teacher's texts, hidden or not, as canonical paths.

  /// The steps kept from each original case, in the order of the pack's own cases.
  std::vector<std::pair<const Case*, KeptSteps>> selections;
};

/// Adds the public steps, the texts that show them and their trials' files. The trials of
/// `unjudged` exercises are added only as sample files, not as checks. Throws InputError.
PublicCases add_public_cases(const Assignment& assignment, const std::set<std::string>& unjudged,
                             PackDraft& draft);

}  // namespace grader::selfcheck
