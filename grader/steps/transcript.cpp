#include "grader/steps/transcript.hpp"

#include <utility>

#include "grader/steps/budget.hpp"

namespace grader::steps {

void Transcript::append(std::string_view printed) {
  if (printed.empty()) {
    return;
  }
  // One piece for all that is printed in a row, since a number may come in two halves.
  if (pieces_.empty() || pieces_.back().value || pieces_.back().marks.empty()) {
    pieces_.push_back({"", std::nullopt, {{Mark::Kind::foreign, 0, 0}}});
  }
  Piece& piece = pieces_.back();
  piece.text += printed;
  piece.marks.front().end = piece.text.size();
}

void Transcript::show(const Value& value) {
  if (!value.is<None>()) {
    add(value, spell_repr(value));
    separate("\n");
  }
}

void Transcript::print(const Value& value) {
  add(value, spell_str(value));
}

void Transcript::separate(std::string_view separator) {
  spend_on_items(4);
  spend_on_bytes(separator.size());
  pieces_.push_back({std::string(separator)});
}

std::string Transcript::text() const {
  std::string text;
  for (const Piece& piece : pieces_) {
    text += piece.text;
  }
  return text;
}

std::string Transcript::own_text() const {
  std::string text;
  for (const Piece& piece : pieces_) {
    text += piece.value || piece.marks.empty() ? piece.text : "";
  }
  return text;
}

void Transcript::add(const Value& value, Spelling spelling) {
  spend_on_items(4);
  pieces_.push_back({std::move(spelling.text), deep_copy(value), std::move(spelling.marks)});
}

}  // namespace grader::steps
