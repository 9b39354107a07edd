#include "grader/run/near_miss.hpp"

#include <algorithm>
#include <array>

#include "grader/steps/errors.hpp"
#include "grader/steps/literal.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using steps::Literal;

std::string without(std::string_view text, std::string_view letters) {
  std::string rest(text);
  std::erase_if(rest, [&](char letter) { return letters.find(letter) != std::string_view::npos; });
  return rest;
}

std::optional<Literal> literal_of(std::string_view text) {
  text = trim(text);
  auto literal = steps::take_literal(text);
  return text.empty() ? literal : std::nullopt;
}

template <class Items, class Same>
std::optional<Message> reordered(const Items& want, const Items& got, const std::string& what,
                                 Same same) {
  if (want.size() < 2 || std::ranges::equal(want, got, same) ||
      !std::ranges::is_permutation(want, got, same)) {
    return std::nullopt;
  }
  const bool is_reversed = std::equal(want.begin(), want.end(), got.rbegin(), same);
  return Message{(is_reversed ? "hint.reversed." : "hint.order.") + what};
}

std::optional<Message> between_literals(const Literal& want, const Literal& got) {
  const auto same = [](const Literal& a, const Literal& b) { return steps::alike(a, b, {}); };
  if (want.kind != Literal::Kind::ordered || got.kind != Literal::Kind::ordered) {
    return std::nullopt;
  }
  if (want.text == got.text) {
    return reordered(want.items, got.items, "items", same);
  }
  return std::ranges::equal(want.items, got.items, same)
             ? std::optional(Message{want.text == "[" ? "hint.list" : "hint.tuple"})
             : std::nullopt;
}

std::optional<Message> between_texts(std::string_view want, std::string_view got) {
  constexpr std::array ways = {std::pair(Disregard::composition, "hint.composition"),
                               std::pair(Disregard::letter_case, "hint.case"),
                               std::pair(Disregard::accents, "hint.accents"),
                               std::pair(Disregard::case_and_accents, "hint.case_and_accents")};
  for (const auto& [way, key] : ways) {
    if (normalised(want, way) == normalised(got, way)) {
      return Message{key};
    }
  }
  if (without_space(want) == without_space(got)) {
    return Message{"hint.space"};
  }
  const auto wanted = lines_of(want);
  const auto lines = lines_of(got);
  if (auto order = reordered(wanted, lines, "lines", std::equal_to())) {
    return order;
  }
  auto next = wanted.begin();
  for (const auto line : lines) {
    next += next != wanted.end() && *next == line ? 1 : 0;
  }
  return !wanted.empty() && next == wanted.end() ? std::optional(Message{"hint.extra_lines"})
                                                 : std::nullopt;
}

}  // namespace

std::optional<Message> near_miss(std::string_view want, std::string_view got) {
  want = want.substr(0, want.size() - (want.ends_with('\n') ? 1 : 0));
  got = got.substr(0, got.size() - (got.ends_with('\n') ? 1 : 0));
  if (want == got || got.empty() || want.ends_with("…") || !is_utf8(got)) {
    return std::nullopt;
  }
  try {
    const auto wanted = literal_of(want);
    const auto given = literal_of(got);
    if (wanted && given) {
      if (auto found = between_literals(*wanted, *given)) {
        return found;
      }
      if (without(want, "'\"") == got || without(got, "'\"") == want) {
        return Message{want.size() > got.size() ? "hint.not_text" : "hint.is_text"};
      }
    }
  } catch (const steps::Exhausted&) {
    return std::nullopt;
  }
  return between_texts(want, got);
}

}  // namespace grader
