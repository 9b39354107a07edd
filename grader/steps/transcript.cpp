#include "grader/steps/transcript.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "grader/steps/budget.hpp"
#include "grader/steps/literal.hpp"

namespace grader::steps {
namespace {

void mark_literals(const Literal& literal, Piece& piece) {
  if (!literal.spelling.empty()) {
    // A Python dict keeps insertion order, so a step that prints a dict requires that order.
    const auto begin = static_cast<std::size_t>(literal.spelling.data() - piece.text.data());
    piece.marks.push_back({piece.origin == Piece::Origin::print ? LenientSpan::Kind::ordered
                                                                : LenientSpan::Kind::literal,
                           begin, begin + literal.spelling.size()});
  }
  for (const Literal& item : literal.items) {
    mark_literals(item, piece);
  }
}

}  // namespace

void Transcript::append(std::string_view printed) {
  if (printed.empty()) {
    return;
  }
  // Join consecutive output into one piece, since a number may be printed in two halves.
  if (pieces_.empty() || pieces_.back().origin != Piece::Origin::student) {
    pieces_.push_back(
        {Piece::Origin::student, "", std::nullopt, {{LenientSpan::Kind::foreign, 0, 0}}});
  }
  Piece& piece = pieces_.back();
  piece.text += printed;
  piece.marks.front().end = piece.text.size();
}

void Transcript::show(const Value& value) {
  if (!value.is<None>()) {
    add(Piece::Origin::prompt, value, spell_repr(value));
    separate("\n", Piece::Origin::prompt);
  }
}

void Transcript::print(const Value& value) {
  Spelling spelling = spell_str(value);
  if (value.is<Str>()) {
    spelling.marks = {{LenientSpan::Kind::foreign, 0, spelling.text.size()}};
  }
  add(Piece::Origin::print, value, std::move(spelling));
}

void Transcript::separate(std::string_view separator, Piece::Origin origin) {
  spend_on_items(4);
  spend_on_bytes(separator.size());
  pieces_.push_back({origin, std::string(separator)});
}

void Transcript::add_spelled(Piece::Origin origin, std::string text, bool is_data) {
  Piece& piece = pieces_.emplace_back(Piece{origin, std::move(text)});
  if (const auto literal = is_data ? parse_literal(piece.text) : std::nullopt) {
    mark_literals(*literal, piece);
  } else {
    piece.marks = {{LenientSpan::Kind::foreign, 0, piece.text.size()}};
  }
}

Transcript Transcript::without(Piece::Origin origin) const {
  Transcript rest;
  std::ranges::copy_if(pieces_, std::back_inserter(rest.pieces_),
                       [&](const Piece& piece) { return piece.origin != origin; });
  return rest;
}

std::string Transcript::text() const {
  std::string text;
  for (const Piece& piece : pieces_) {
    text += piece.text;
  }
  return text;
}

void Transcript::add(Piece::Origin origin, const Value& value, Spelling spelling) {
  spend_on_items(4);
  pieces_.push_back(
      {origin, std::move(spelling.text), deep_copy(value), std::move(spelling.marks)});
}

}  // namespace grader::steps
