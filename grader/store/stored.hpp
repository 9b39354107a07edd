#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/store/ledger.hpp"
#include "grader/util/errors.hpp"

namespace grader {

/// A run with all its evidence.
struct FullRun {
  Run run;
  std::vector<std::string> versions;  ///< The tests' version for each part of `evidence`.
  StudentEvidence evidence;
};

/// Returns the JSON that stores a Ledger, a FullRun or SubmittedFiles. Strings keep every byte,
/// equal values give equal text, and the only newline is at the end.
template <class Stored>
std::string stored_text(const Stored& value);

class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

/// Throws DamagedFile, or InputError if the text is of a newer format. Both name `file`.
template <class Stored>
Stored parse_stored(std::string_view text, const std::filesystem::path& file);

}  // namespace grader
