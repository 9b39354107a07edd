#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/lang/cpp/build/draft.hpp"

namespace grader {

/// The C++ that joins a student's file to the harness. It is made of units, each of which can be
/// dropped if it does not compile: one for each class, each rule about a base class and each
/// declaration, and a spare one for each declaration's calls with large integers. A dropped
/// declaration stays in the executable as the reason why it cannot be called.
class Binding {
 public:
  /// `bases` are pairs of a class and what it should inherit from.
  Binding(const Exercise& exercise, const std::vector<SourceFile>& given,
          std::vector<std::pair<std::string, std::string>> bases, const Draft& draft);

  /// The units for the given classes alone are the same for every student, and can be compiled
  /// once.
  enum class Units { all, given, all_but_given };

  /// Without `standard_types`, only lone functions can be called, and no container's header is
  /// read.
  std::string text(bool standard_types, Units units = Units::all) const;

  /// False if the student's files could make the given headers mean something else than they do by
  /// themselves.
  bool leaves_given_alone() const;

  static bool is_unit(const std::string& file);

  /// Whether correct code may well fail to compile with this unit.
  static bool is_spare(const std::string& unit);

  /// Drops a unit that does not compile. `within` is the error, if it lies in the student's code.
  /// False if it had been dropped already.
  bool drop(const std::string& unit, const std::optional<Diagnostic>& within);

  /// The same, for a unit that uses what was declared and never defined.
  bool drop_undefined(const std::string& unit);

  /// Drops the functions for which C++ found one of the library's, such as std::gcd, since the
  /// student defines none. `defined` are the names of their own symbols. False if there are none.
  bool drop_borrowed(const std::set<std::string>& defined);

  /// The full names of the declarations that cannot be called, for that reason if one is given.
  std::vector<std::string> uncallable(std::string_view kind = "") const;

  /// The pairs of `bases` that hold.
  std::vector<std::pair<std::string, std::string>> confirmed_bases() const;

 private:
  /// Why a declaration cannot be called, in the call protocol's terms.
  struct Problem {
    std::string kind;
    Diagnostic where;
  };

  std::optional<Problem> problem_of(std::size_t index) const;
  std::optional<Location> place_of(const Declaration& declared) const;
  bool is_among(Units units, const Declaration& declared) const;
  bool is_pasted_in(const std::string& header) const;
  std::vector<std::string> headers(bool standard_types) const;

  const Exercise& exercise_;
  const std::vector<SourceFile>& given_;
  std::vector<std::pair<std::string, std::string>> bases_;
  const Draft& draft_;
  std::set<std::string> dropped_;
  std::vector<std::optional<Problem>> problems_;  ///< One for each declaration.
};

}  // namespace grader
