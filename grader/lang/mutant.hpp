#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace grader::audit {

/// Some bytes of a file, and what takes their place.
struct Edit {
  enum class Kind {
    comparison,
    bound,
    arithmetic,
    logic,
    constant,
    opposite,
    negation,
    statement,
    branch
  };
  Kind kind;
  std::size_t offset;
  std::size_t length;
  std::string text;

  std::string applied_to(std::string source) const { return source.replace(offset, length, text); }
};

/// As the JSON spells it.
std::string name_of(Edit::Kind kind);

/// Names a mutant by what it changes and not by where, so that it holds when lines move.
struct MutantSignature {
  std::string file;
  std::string definition;  ///< `f` or `C::m`.
  std::string from;        ///< The lines that change, as one, without comments.
  std::string to;
  int nth = 1;  ///< Among the mutants that are alike in all the above.

  /// Spacing makes no difference.
  bool matches(const MutantSignature& other) const;
};

/// The reference with one small mistake in it.
struct Mutant {
  Edit edit;
  MutantSignature signature;
  std::string name;   ///< Of the function or variable.
  std::string owner;  ///< Its class.
  bool is_in_function = false;
  int line = 0;                     ///< The first that changes.
  std::vector<std::string> before;  ///< The lines that change.
  std::vector<std::string> after;
};

}  // namespace grader::audit
