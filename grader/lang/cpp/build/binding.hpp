#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/build/draft.hpp"

namespace grader {

/// Whether a declaration takes or returns a class that the student writes.
bool needs_students_class(const Declaration& declared, const Exercise& exercise);

/// Generates the C++ that joins a student's file to the harness. The code is made of units, each of
/// which can be dropped if it does not compile. There is one for each class, base-class rule and
/// declaration, and a spare one for each declaration's calls with large integers. For a dropped
/// declaration, the executable holds the reason why it cannot be called.
class Binding {
 public:
  /// `bases` are pairs of a class and what it should inherit from.
  Binding(const Exercise& exercise, const std::vector<SourceFile>& given,
          std::vector<std::pair<std::string, std::string>> bases, const Draft& draft);

  /// Returns the generated code. Without `standard_types` it includes no container's header, and
  /// can call only functions that are not overloaded.
  std::string text(bool standard_types) const;

  static bool is_unit(const std::string& file);

  /// Whether the unit is optional: correct code may fail to compile with it.
  static bool is_spare(const std::string& unit);

  /// Drops a unit that does not compile. `within` is the error, if it lies in the student's code.
  /// Returns false if the unit had already been dropped.
  bool drop(const std::string& unit, const std::optional<Diagnostic>& within);

  /// Like drop(), for a unit that uses something that is declared but never defined.
  bool drop_undefined(const std::string& unit);

  /// Drops the functions that the student did not define, but whose calls found a library function
  /// such as std::gcd. `defined` names the student's symbols. Returns false if it dropped none.
  bool drop_borrowed(const std::set<std::string>& defined);

  /// The full names of the declarations that cannot be called. `kind`, if set, selects one reason.
  std::vector<std::string> uncallable(std::string_view kind = "") const;

  /// The pairs of `bases` that hold.
  std::vector<std::pair<std::string, std::string>> confirmed_bases() const;

 private:
  /// Why a declaration cannot be called, in the call protocol's terms.
  struct Problem {
    std::string kind;
    Diagnostic where;
  };

  /// These add to each name the namespace in which the student's or the given files have it.
  std::string qualified(const std::string& name) const;
  Type qualified(Type type) const;
  Declaration qualified(Declaration declared) const;

  std::optional<Problem> problem_of(std::size_t index) const;
  std::optional<Location> place_of(const Declaration& declared) const;
  bool is_pasted_in(const std::string& header) const;
  std::vector<std::string> headers(bool standard_types) const;

  const Exercise& exercise_;
  const std::vector<SourceFile>& given_;
  std::vector<std::pair<std::string, std::string>> bases_;
  const Draft& draft_;
  std::map<std::string, std::string> qualified_;
  std::set<std::string> dropped_;
  std::vector<std::optional<Problem>> problems_;  ///< One for each declaration.
};

}  // namespace grader
