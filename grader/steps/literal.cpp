#include "grader/steps/literal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/decimal.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/pairing.hpp"

namespace grader::steps {
namespace {

struct Brackets {
  std::string_view open;
  std::string_view close;
  Literal::Kind kind;
};

constexpr std::array all_brackets{
    Brackets{"[", "]", Literal::Kind::ordered},
    Brackets{"(", ")", Literal::Kind::ordered},
    Brackets{"{", "}", Literal::Kind::unordered},
    Brackets{"dict_keys([", "])", Literal::Kind::unordered},
    Brackets{"dict_values([", "])", Literal::Kind::unordered},
    Brackets{"dict_items([", "])", Literal::Kind::unordered},
};

std::string_view consume(std::string_view& text, std::size_t size) {
  spend(size);
  return take_bytes(text, size);
}

bool skip(std::string_view& text, std::string_view prefix) {
  return text.starts_with(prefix) && !consume(text, prefix.size()).empty();
}

std::size_t word_length(std::string_view text) {
  for (const std::string_view word : {"None", "True", "False", "set()", "nan", "inf", "-inf"}) {
    if (text.starts_with(word)) {
      return word.size();
    }
  }
  if (text.starts_with('\'') || text.starts_with('"')) {
    for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
      if (text[at] == text.front()) {
        return at + 1;
      }
    }
  }
  return 0;
}

/// A number too large for an Int or a float stays a word, and so is compared as text.
Literal number_from(std::string_view numeral) {
  if (numeral.find_first_of(".eE") == std::string_view::npos) {
    if (numeral.size() <= 38) {
      return {Literal::Kind::number, "", *read_int(numeral)};
    }
  } else if (const double number = *read_float(numeral); std::isfinite(number)) {
    return {Literal::Kind::number, "", number};
  }
  return {Literal::Kind::word, numeral};
}

std::weak_ordering order(const Literal& left, const Literal& right) {
  if (left.kind != right.kind || left.text != right.text) {
    return std::pair(left.kind, left.text) <=> std::pair(right.kind, right.text);
  }
  if (left.kind == Literal::Kind::number) {
    return KeyOrder::compare(left.number, right.number);
  }
  return std::lexicographical_compare_three_way(left.items.begin(), left.items.end(),
                                                right.items.begin(), right.items.end(), order);
}

void sort_items(Literal& container) {
  std::ranges::sort(container.items, [](const Literal& left, const Literal& right) {
    return std::is_lt(order(left, right));
  });
}

std::optional<Literal> take_item(std::string_view& text, const Brackets& brackets) {
  auto item = take_literal(text);
  if (!item || brackets.open != "{" || !skip(text, ": ")) {
    return item;
  }
  auto value = take_literal(text);
  if (!value) {
    return std::nullopt;
  }
  Literal entry{Literal::Kind::ordered, ":"};
  entry.items.push_back(std::move(*item));
  entry.items.push_back(std::move(*value));
  return entry;
}

std::optional<Literal> take_items(std::string_view& text, const Brackets& brackets) {
  Literal container{brackets.kind, brackets.open};
  if (!text.starts_with(brackets.close)) {
    do {
      auto item = take_item(text, brackets);
      if (!item) {
        return std::nullopt;
      }
      item->position = container.items.size();
      container.items.push_back(std::move(*item));
    } while (skip(text, ", "));
  }
  if (!skip(text, brackets.open == "(" && container.items.size() == 1 ? ",)" : brackets.close)) {
    return std::nullopt;
  }
  if (container.kind == Literal::Kind::unordered) {
    sort_items(container);
  }
  return container;
}

/// Parses a NumPy scalar such as `np.float64(0.5)`. `text` starts just after the `np.`.
std::optional<Literal> take_numpy_scalar(std::string_view& text) {
  for (const std::string_view truth : {"True_", "False_"}) {
    if (skip(text, truth)) {
      return Literal{Literal::Kind::word, truth.substr(0, truth.size() - 1)};
    }
  }
  consume(text,
          std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_"), text.size()));
  auto inner = skip(text, "(") ? take_literal(text) : std::nullopt;
  return inner && skip(text, ")") ? inner : std::nullopt;
}

/// Parses the contents of a wrapper such as `Counter(...)` as the equivalent plain dict or set.
std::optional<Literal> take_wrapped(std::string_view& text, std::string_view wrapper) {
  if (wrapper == "defaultdict(") {
    consume(text, std::min(text.find('{'), text.size()));  // Skip the default factory.
  }
  std::string_view empty = wrapper == "frozenset(" ? "set()" : "{}";
  auto inner = take_literal(text.starts_with(')') ? empty : text);
  if (!inner || !skip(text, ")")) {
    return std::nullopt;
  }
  if (inner->text == "[") {  // An OrderedDict is a list of pairs before Python 3.12.
    inner->kind = Literal::Kind::unordered;
    inner->text = "{";
    for (Literal& pair : inner->items) {
      pair.text = ":";
    }
    sort_items(*inner);
  }
  inner->wrapper = wrapper;
  return inner;
}

std::optional<Literal> take_any_literal(std::string_view& text) {
  if (const std::size_t size = numeral_length(text); size > 0) {
    return number_from(consume(text, size));
  }
  if (const std::size_t size = word_length(text); size > 0) {
    return Literal{Literal::Kind::word, consume(text, size)};
  }
  for (const Brackets& brackets : all_brackets) {
    if (skip(text, brackets.open)) {
      return take_items(text, brackets);
    }
  }
  for (const std::string_view wrapper :
       {"Counter(", "defaultdict(", "OrderedDict(", "frozenset("}) {
    if (skip(text, wrapper)) {
      return take_wrapped(text, wrapper);
    }
  }
  return skip(text, "np.") ? take_numpy_scalar(text) : std::nullopt;
}

bool is_set(const Literal& container) {
  return container.text == "{" && (container.items.empty() || container.items[0].text != ":");
}

}  // namespace

std::size_t numeral_length(std::string_view text) {
  const auto after_digits = [&](std::size_t at) {
    while (at < text.size() && is_digit(text[at])) {
      ++at;
    }
    return at;
  };
  const auto is_at = [&](std::size_t at, std::string_view bytes) {
    return at < text.size() && bytes.find(text[at]) != std::string_view::npos;
  };
  const std::size_t first = is_at(0, "-") ? 1 : 0;
  std::size_t end = after_digits(first);
  if (end == first || (text[first] == '0' && end > first + 1)) {
    return 0;  // Leading zeros are formatting, as in a time of day, so this is compared as text.
  }
  if (is_at(end, ".") && after_digits(end + 1) > end + 1) {
    end = after_digits(end + 1);
  }
  const std::size_t exponent = end + (is_at(end + 1, "+-") ? 2 : 1);
  return is_at(end, "eE") && after_digits(exponent) > exponent ? after_digits(exponent) : end;
}

std::vector<std::string_view> decimals_in(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    const std::string_view numeral = text.substr(0, numeral_length(text));
    if (numeral.find('.') != std::string_view::npos) {
      found.push_back(numeral);
    }
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    text.remove_prefix(std::max<std::size_t>({1, numeral.size(), digits}));
  }
  return found;
}

std::optional<Literal> take_literal(std::string_view& text) {
  const Frame frame;
  const std::string_view whole = text;
  auto literal = take_any_literal(text);
  if (literal) {
    literal->spelling = whole.substr(0, whole.size() - text.size());
  }
  return literal;
}

std::optional<Literal> parse_literal(std::string_view text) {
  try {
    auto literal = take_literal(text);
    return text.empty() ? std::move(literal) : std::nullopt;
  } catch (const Exhausted&) {
    return std::nullopt;
  }
}

bool alike(const Literal& got, const Literal& want, const Tolerance& tolerance, bool in_order) {
  const Frame frame;
  if (got.kind != want.kind || got.text != want.text || got.items.size() != want.items.size() ||
      (!want.wrapper.empty() && got.wrapper != want.wrapper)) {
    return false;
  }
  if (got.kind == Literal::Kind::number) {
    return is_close(got.number, want.number, tolerance);
  }
  const bool keeps_order = (in_order || want.wrapper == "OrderedDict(") && !is_set(want);
  const auto fit = [&](const Literal& ours, const Literal& theirs) {
    return (!keeps_order || ours.position == theirs.position) &&
           alike(ours, theirs, tolerance, in_order);
  };
  if (got.kind != Literal::Kind::unordered || tolerance.is_zero()) {
    return std::ranges::equal(got.items, want.items, fit);
  }
  return pair_up(got.items.size(), [&](std::size_t ours, std::size_t theirs) {
    return fit(got.items[ours], want.items[theirs]);
  });
}

}  // namespace grader::steps
