#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace grader::audit {

/// How a language writes false and true.
using Truth = std::array<std::string, 2>;

/// A range of bytes in a file, and the text that replaces them.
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

/// The kind's name in JSON.
std::string name_of(Edit::Kind kind);

/// Identifies a mutant by what it changes and not by where, so that it stays valid when lines move.
struct MutantSignature {
  std::string file;
  std::string definition;  ///< `f` or `C::m`.
  std::string from;        ///< The changed lines, joined into one, without comments.
  std::string to;
  int nth = 1;  ///< Numbers the mutants whose other fields are all equal.

  /// Compares two signatures, ignoring white space.
  bool matches(const MutantSignature& other) const;
};

/// The reference with one small mistake in it.
struct Mutant {
  Edit edit;
  MutantSignature signature;
  std::string name;   ///< The name of the changed function or variable.
  std::string owner;  ///< The class of that function or variable, if any.
  bool is_in_function = false;
  int line = 0;                     ///< The first line that changes.
  std::vector<std::string> before;  ///< The lines that change.
  std::vector<std::string> after;
};

}  // namespace grader::audit
