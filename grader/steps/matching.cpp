#include "grader/steps/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "grader/steps/budget.hpp"
#include "grader/steps/literal.hpp"
#include "grader/steps/output.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::steps {
namespace {

constexpr std::string_view ellipsis = "...";
constexpr auto nowhere = std::string_view::npos;

/// How many digits follow the point of a number that has no exponent.
std::size_t decimals_of(std::string_view numeral) {
  const std::size_t point = numeral.find('.');
  return point == nowhere || numeral.find_first_of("eE") != nowhere ? 0
                                                                    : numeral.size() - point - 1;
}

/// Whether the numbers differ in zero padding. Padding is deliberate, so the exercise asks for it.
bool differ_in_layout(std::string_view got, std::string_view want) {
  const auto is_padded = [](std::string_view numeral) {
    return decimals_of(numeral) > 1 && numeral.ends_with('0');
  };
  return (is_padded(got) || is_padded(want)) && decimals_of(got) != decimals_of(want);
}

bool are_one_digit_apart(const Literal& got, const Literal& want) {
  const auto decimals =
      static_cast<double>(std::max(decimals_of(got.spelling), decimals_of(want.spelling)));
  return got.number.is<double>() && want.number.is<double>() && decimals > 0 &&
         std::abs(got.number.as<double>() - want.number.as<double>()) <
             1.5 * std::pow(10, -decimals);
}

/// Compares an output with the expected text, character by character. If it has a tolerance, even a
/// zero one, it also accepts a whole literal of the output that is alike() the expected literal.
class OutputMatcher {
 public:
  OutputMatcher(const Output& got, const MatchOptions& options, std::optional<Tolerance> tolerance)
      : got_(got), options_(options), tolerance_(tolerance) {}

  bool reads_as(std::string_view want) const { return read(want, 0) == size(); }

  /// Matches each stretch between ellipses as early as possible, to leave room for the rest.
  bool reads_with_ellipses(std::string_view want) const {
    std::size_t gap = want.find(ellipsis);
    if (gap == nowhere) {
      return false;
    }
    std::size_t at = read(want.substr(0, gap), 0);
    while (gap != nowhere && at != nowhere) {
      want.remove_prefix(gap + ellipsis.size());
      gap = want.find(ellipsis);
      at = search(want.substr(0, gap), at, gap == nowhere);
    }
    return at != nowhere;
  }

 private:
  std::size_t size() const { return got_.text().size(); }

  /// Matches `want` against the output from offset `at`. Returns the end offset, or `nowhere`.
  std::size_t read(std::string_view want, std::size_t at) const {
    for (std::size_t done = 0; done < want.size();) {
      if (at == size()) {
        return nowhere;
      }
      const bool within_number = done > 0 && is_digit(want[done - 1]);
      const std::string_view literal = tolerance_ && !within_number ? got_.literal_at(at) : "";
      if (const std::size_t wanted = alike_prefix(want.substr(done), literal, got_.kind_at(at));
          wanted > 0) {
        done += wanted;
        at += literal.size();
      } else if (want[done++] != got_.text()[at++]) {
        return nowhere;
      }
    }
    return at;
  }

  std::size_t search(std::string_view want, std::size_t from, bool must_finish) const {
    for (; from <= size(); ++from) {
      if (const std::size_t end = read(want, from); must_finish ? end == size() : end != nowhere) {
        return end;
      }
    }
    return nowhere;
  }

  /// The length of the literal at the start of `want` if it matches `literal`, or else 0.
  std::size_t alike_prefix(std::string_view want, std::string_view literal,
                           LenientSpan::Kind kind) const {
    std::string_view rest = want;
    const auto wanted = literal.empty() ? std::nullopt : take_literal(rest);
    const auto got = wanted ? take_literal(literal) : std::nullopt;
    if (!got || !literal.empty() ||
        (kind == LenientSpan::Kind::foreign && tolerance_->is_default &&
         differ_in_layout(got->spelling, wanted->spelling))) {
      return 0;
    }
    const bool fits =
        alike(*got, *wanted, *tolerance_, options_.ordered || kind == LenientSpan::Kind::ordered) ||
        (options_.last_digit && are_one_digit_apart(*got, *wanted));
    return fits ? want.size() - rest.size() : 0;
  }

  const Output& got_;
  const MatchOptions& options_;
  std::optional<Tolerance> tolerance_;
};

/// Applies the same rules as doctest's OutputChecker, in the same order.
bool check_output(Output got, Output want, const MatchOptions& options,
                  std::optional<Tolerance> tolerance) {
  const OutputMatcher reader(got, options, tolerance);
  if (reader.reads_as(want.text())) {
    return true;
  }
  if (options.accept_true_for_1 && ((got.text() == "True\n" && want.text() == "1\n") ||
                                    (got.text() == "False\n" && want.text() == "0\n"))) {
    return true;
  }
  if (options.accept_blankline) {
    want.blank_lines("<BLANKLINE>");
    got.blank_lines("");
  }
  if (options.normalize_whitespace) {
    want.normalize_whitespace();
    got.normalize_whitespace();
  }
  return reader.reads_as(want.text()) ||
         (options.ellipsis && reader.reads_with_ellipses(want.text()));
}

/// Escapes non-ASCII characters as Python's backslashreplace does. Invalid UTF-8 is left as it is.
std::string in_ascii(std::string_view text) {
  if (!is_utf8(text)) {
    return std::string(text);
  }
  std::string ascii;
  while (!text.empty()) {
    const Character character = take_character(text);
    ascii += character.code < 0x80 ? std::string(character.bytes) : character.escaped();
  }
  return ascii;
}

/// The name of a class, without its module or namespace.
std::string_view bare_type(std::string_view type) {
  return type.substr(type.find_last_of(".:") + 1);
}

}  // namespace

MatchOptions MatchOptions::named(const std::vector<std::string>& names) {
  const auto has = [&](const char* name) { return std::ranges::find(names, name) != names.end(); };
  return {.ellipsis = has("ELLIPSIS"),
          .normalize_whitespace = has("NORMALIZE_WHITESPACE"),
          .ignore_exception_detail = has("IGNORE_EXCEPTION_DETAIL"),
          .accept_true_for_1 = !has("DONT_ACCEPT_TRUE_FOR_1"),
          .accept_blankline = !has("DONT_ACCEPT_BLANKLINE"),
          .ordered = has("ORDERED")};
}

bool matches(const Transcript& got, std::string_view want, const MatchOptions& options,
             const Tolerance& tolerance) {
  if (want.ends_with('\n') && got.text() == want) {
    return true;
  }
  const Output output(got, !tolerance.is_zero());
  const Output wanted{std::string(want)};
  // Try doctest's exact rules first, so that our leniency never rejects what doctest accepts.
  if (check_output(output, wanted, options, std::nullopt)) {
    return true;
  }
  try {
    const Frame frame;
    return check_output(output, wanted, options, tolerance);
  } catch (const Exhausted&) {
    return false;  // A match that cannot be verified earns no mark.
  }
}

bool matches(std::string_view printed, std::string_view want, const MatchOptions& options,
             const Tolerance& tolerance) {
  Transcript transcript;
  transcript.append(printed);
  return matches(transcript, want, options, tolerance);
}

bool matches_exception(const std::vector<std::string>& types, std::string_view message,
                       std::string_view raises, const MatchOptions& options,
                       const Tolerance& tolerance) {
  const std::string_view named =
      raises.substr(0, std::min({raises.find(": "), raises.find(":\n"), raises.find('\n')}));
  const std::string_view wanted = named.substr(0, named.find_last_not_of(':') + 1);
  const bool any_message = options.ignore_exception_detail || trim(raises) == wanted;
  const auto meets = [&](std::string_view type, std::string_view text) {
    return python_matches(fmt::format("{}{}{}\n", type, text.empty() ? "" : ": ", text), raises,
                          options, tolerance);
  };
  return std::ranges::any_of(types, [&](const std::string& type) {
    // Python puts quotes around the key in a KeyError. C++ code is not required to.
    return meets(type, message) ||
           (bare_type(type) == bare_type(wanted) &&
            (any_message || meets(wanted, message) ||
             (type == "KeyError" && meets(wanted, fmt::format("'{}'", message)))));
  });
}

bool python_matches(std::string_view printed, std::string_view want, const MatchOptions& options,
                    const Tolerance& tolerance) {
  return matches(in_ascii(printed), in_ascii(want), options, tolerance);
}

}  // namespace grader::steps
