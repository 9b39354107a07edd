#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grader/store/ledger.hpp"

namespace grader::review {

/// Students whose part can be marked once.
struct Group {
  std::string kind;       ///< "repair", "answers", "no_code", "team", or empty for none.
  std::size_t first = 0;  ///< The position of its first student, which tells it from the others.
};

/// pages::hash_of_answers() of each part, by Run::key.
using AnswerHashes = std::map<std::string, std::vector<std::uint64_t>>;

/// Each student's group, by part and then by student. Those with the same repair come together
/// first, then those left with the same wrong answers, then those with no code, then the members of
/// a group in the LMS. Reads the runs that `answers` lacks, and adds them.
std::vector<std::vector<Group>> form_groups(const Ledger& ledger, const ClassResults& results,
                                            AnswerHashes& answers);

}  // namespace grader::review
