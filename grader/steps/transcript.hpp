#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/steps/operators.hpp"
#include "grader/steps/spelling.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

struct Piece {
  enum class Origin {
    student,  ///< The student's code printed it.
    prompt,   ///< It is an expression's value, as the prompt shows that.
    print     ///< The step's own print() wrote it.
  };
  Origin origin;
  std::string text;

  /// A copy of the value that the text shows, if the grader produced the text from a value.
  std::optional<Value> value;

  /// The lenient spans, with offsets into this piece's text.
  std::vector<LenientSpan> marks;
};

/// Copies of the two sides of a comparison, taken when it was evaluated.
struct Comparison {
  Value left;
  CompareOp op;
  Value right;
};

/// The output of one step, in order, with the origin of each piece.
class Transcript {
 public:
  /// Adds what the student's code printed.
  void append(std::string_view printed);

  /// Adds a value as the prompt shows it: its repr() on a line, or nothing for None.
  void show(const Value& value);

  /// Adds a value as print() writes it, with nothing after it.
  void print(const Value& value);

  /// Adds text that must be matched letter for letter.
  void separate(std::string_view separator, Piece::Origin origin = Piece::Origin::print);

  /// Adds CPython's text for a value. `is_data` means that no student's class produced the text.
  void add_spelled(Piece::Origin origin, std::string text, bool is_data);

  Transcript without(Piece::Origin origin) const;

  const std::vector<Piece>& pieces() const { return pieces_; }
  std::string text() const;

  /// Set if all that the step does is show a comparison of two values.
  std::optional<Comparison> comparison;

 private:
  void add(Piece::Origin origin, const Value& value, Spelling spelling);

  std::vector<Piece> pieces_;
};

}  // namespace grader::steps
