#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace grader {

/// A function or variable of an object file or an executable.
struct Symbol {
  std::string mangled;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  bool is_defined = false;
  bool is_function = false;
  bool is_exported = false;
  bool is_strong = false;  ///< Exported, and no other object file may define it too.

  /// For an undefined symbol of an object file: the list positions of the symbols that refer to it.
  std::set<std::size_t> users;

  /// Whether it belongs to the standard library or to the harness. Needs no demangling.
  bool is_reserved() const;

  /// Whether it is defined inside a function, as a lambda is.
  bool is_local() const { return mangled.starts_with("_ZZ"); }

  /// Whether it is a destructor, or a constructor or assignment that copies or moves.
  bool is_special_member() const;

  /// The symbol's scopes and name, without templates or parameters: {"std", "vector", "push_back"}.
  /// A lambda, or anything else local to a function, gets that function's path.
  std::vector<std::string> path() const;
};

struct UnresolvedUse {
  std::string name;  ///< Demangled.
  std::string mangled;
  std::uint64_t address;
};

/// The first few uses of undefined names, in address order. `program` must have been linked in
/// spite of those names, with its relocations kept.
std::vector<UnresolvedUse> read_unresolved_uses(const std::filesystem::path& program);

/// Empty if the file is not ELF.
std::vector<Symbol> read_symbols(const std::filesystem::path& file);

}  // namespace grader
