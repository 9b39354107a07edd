#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "grader/edits/edit_space.hpp"
#include "grader/lang/mutant.hpp"
#include "grader/syntax/cpp/expressions.hpp"

namespace grader::repair {

using audit::Span;
using audit::Syntax;

/// Operators or words that students take for one another, separated by spaces.
struct Confusion {
  std::string_view words;
  int rarity;
};

/// What differs between the languages' expressions.
struct Notation {
  audit::Truth truth;
  std::string negation;
  std::vector<std::string> extremes;  ///< The usual first values of a maximum and of a minimum.
  std::vector<Confusion> confusions;  ///< Besides those that all languages have.
  bool (*reserves)(std::string_view);
};

/// A name that the student declared.
struct Variable {
  std::string name;
  std::string type;  ///< As written, or one of the three below. Empty if it is unknown.
  Span scope;

  static constexpr const char* integer = "int";
  static constexpr const char* real = "double";
  static constexpr const char* function = "()";
};

/// Collects the corrections of one file. A language reads the statements, sets `variables` and
/// `site`, and calls these methods for what they all have in common.
class Corrector {
 public:
  Corrector(const Syntax& syntax, const Notation& notation, std::size_t file, Corrections& found);

  /// Replaces bytes. A correction that was added before keeps its first rarity.
  void replace_bytes(std::size_t begin, std::size_t end, std::string text, int rarity);
  void replace(Span span, std::string text, int rarity);
  void replace(std::size_t at, std::string text, int rarity);
  void insert_before(std::size_t at, std::string text, int rarity);
  void insert_after(std::size_t at, std::string text, int rarity);

  /// Removes a statement, and its line if nothing else is on it.
  void remove_statement(Span span, int rarity);

  /// Renames a word wherever it is in the span.
  void rename(Span span, std::string_view from, const std::string& to, int rarity);

  /// Changes each operator, constant and name; adds or takes 1; removes terms; swaps arguments.
  void expression(Span span);

  /// Like expression(), for the code that an `if` or a loop tests.
  void condition(Span span);

  /// Like expression(), for one whose value is not used.
  void effect(Span span);

  /// Like expression(), for a value that is returned. One that is worked out from constants alone
  /// is left as it is, since any edit of it would write an answer into the code.
  void result(Span span);

  /// Closes or removes the brackets and the quotes that the tokens of one line leave unmatched.
  void punctuation(Span line);

  /// Gives each function that the exercise does not ask for the name of one that is missing.
  void interface_names(const std::vector<std::string>& defined, const FailingCode& failing);

  /// The variables that are in scope at a token. An inner one hides an outer one of its name.
  std::vector<const Variable*> visible_at(std::size_t at) const;

  /// Whether a function's body holds no work of the student's to repair. Each of its statements is
  /// in the teacher's starter file, uses constants alone, or only passes a variable on.
  bool is_stub(Span body, const FailingCode& failing) const;

  /// Whether a word is a name that the file uses after a `.` or a `->`.
  bool is_member(std::size_t at) const { return members_.contains(std::string(code.text(at))); }

  const Syntax& code;
  std::vector<Variable> variables;
  std::optional<std::size_t> site;  ///< Given to each correction that is added.
  int added_rarity = 0;             ///< Added to the rarity of each.

 private:
  const Variable* variable_at(std::size_t at) const;
  bool has_variable(Span span) const;
  bool does_work(Span span) const;
  int precedence(std::size_t at) const;
  Span left_term(std::size_t op, Span within) const;
  Span right_term(std::size_t op, Span within) const;
  std::size_t past_operand(std::size_t first, Span within) const;
  bool ends_term(std::size_t at, std::size_t op) const;

  void mutations(Span span);
  void confusions(std::size_t at);
  void terms(std::size_t op, Span within);
  void swap(Span one, Span other, int rarity);
  void brackets(std::size_t open, Span within);
  void name(std::size_t at);
  void off_by_one(std::size_t first, Span within);
  void literal(std::size_t at);
  void write_constant(std::size_t at, const std::string& text, int rarity);

  const Notation& notation_;
  std::size_t file_;
  Corrections& found_;
  std::set<std::tuple<std::size_t, std::size_t, std::string>> seen_;
  std::set<std::string> members_;  ///< The names after a `.` or a `->` that are not called.
  std::set<std::string> literals_;
};

}  // namespace grader::repair
