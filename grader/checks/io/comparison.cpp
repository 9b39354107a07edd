#include "grader/checks/io/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "grader/checks/io/file_reader.hpp"
#include "grader/steps/matching.hpp"

namespace grader::programs {
namespace {

using Spacing = OutputRules::Spacing;

/// Words and gaps longer than this are read a piece at a time.
constexpr std::size_t max_piece = 4096;

constexpr std::string_view spaces = " \t\n\v\f\r";

bool is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

char lower_case(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// Decimal only: neither `nan`, `inf` nor `0x1p3` is a number.
std::optional<double> to_number(const std::string& word) {
  if (word.empty() || word.find_first_not_of("0123456789+-.eE") != std::string::npos) {
    return std::nullopt;
  }
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// The properties of the white space between two words that are compared.
struct Gap {
  std::uint64_t line_ends = 0;
  std::uint64_t size = 0;  ///< The length of the white space after the last line end.
  std::string text;        ///< The start of that white space.

  bool operator==(const Gap&) const = default;
};

/// Reads a file as alternating gaps and words.
class WordReader {
 public:
  WordReader(const fs::path& file, std::uint64_t start, Spacing spacing)
      : reader_(file, start), spacing_(spacing) {}

  void read_gap() {
    gap.line_ends = gap.size = 0;
    gap.text.clear();
    while (!at_end() && is_space(next()) && (spacing_ != Spacing::exact || gap.size < max_piece)) {
      if (spacing_ == Spacing::lines && next() == '\n') {
        ++gap.line_ends;
        gap.size = 0;
        gap.text.clear();
      } else if (spacing_ != Spacing::any && gap.size++ < max_piece) {
        gap.text += next();
      }
      reader_.skip(1);
    }
  }

  void read_word() {
    const bool is_sequel = continues;
    word.clear();
    while ((continues = !at_end() && !is_space(next())) && word.size() < max_piece) {
      const std::string_view block = reader_.peek().substr(0, max_piece - word.size());
      const std::string_view piece = block.substr(0, block.find_first_of(spaces));
      word += piece;
      reader_.skip(piece.size());
    }
    is_whole = !is_sequel && !continues;
  }

  bool at_end() { return reader_.at_end(); }
  std::uint64_t offset() const { return reader_.offset(); }

  Gap gap;
  std::string word;
  bool continues = false;  ///< `word` is a piece of a longer word, and more follows.
  bool is_whole = true;

 private:
  char next() { return reader_.peek().front(); }

  FileReader reader_;
  Spacing spacing_;
};

/// The offset of a word's end shortly before the first differing byte. Nothing if no byte differs.
std::optional<std::uint64_t> skip_identical(const fs::path& left_file, const fs::path& right_file) {
  std::uint64_t word_end = 0;
  FileReader left(left_file);
  for (FileReader right(right_file); !left.at_end() || !right.at_end();) {
    const std::string_view block = left.peek().substr(0, right.peek().size());
    if (block.empty() || !right.peek().starts_with(block)) {
      return word_end;
    }
    const auto last = block.find_last_not_of(spaces, block.find_last_of(spaces));
    if (last != std::string_view::npos && last + 1 < block.size()) {
      word_end = left.offset() + last + 1;
    }
    left.skip(block.size());
    right.skip(block.size());
  }
  return std::nullopt;
}

/// The length in bytes of the two words' common prefix.
std::size_t common_start(const std::string& want, const std::string& got,
                         const OutputRules& rules) {
  const auto are_alike = [&](char left, char right) {
    return left == right || (!rules.case_sensitive && lower_case(left) == lower_case(right));
  };
  return static_cast<std::size_t>(std::ranges::mismatch(want, got, are_alike).in1 - want.begin());
}

bool is_near_enough(const WordReader& want, const WordReader& got, const OutputRules& rules,
                    bool last_digit = false) {
  if (!want.is_whole || !got.is_whole) {
    return false;
  }
  if (!rules.absolute && !rules.relative) {
    return !rules.rounding.is_zero() &&
           steps::matches(
               got.word, want.word,
               {.accept_true_for_1 = false, .accept_blankline = false, .last_digit = last_digit},
               rules.rounding);
  }
  const auto wanted = to_number(want.word);
  const auto number = to_number(got.word);
  return wanted && number &&
         std::abs(*number - *wanted) <=
             std::max(rules.absolute.value_or(0), rules.relative.value_or(0) * std::abs(*wanted));
}

}  // namespace

OutputRules OutputRules::of(WholeProgram::CompareBy compare,
                            const std::vector<std::string>& options) {
  const bool by_lines = compare == WholeProgram::CompareBy::lines;
  OutputRules rules{.spacing = by_lines ? Spacing::lines : Spacing::any,
                    .case_sensitive = by_lines};
  for (auto next = options.begin(); next != options.end();) {
    const std::string& option = *next++;
    const auto tolerance = [&] {
      const auto number = next == options.end() ? std::nullopt : to_number(*next++);
      if (!number || *number < 0) {
        throw std::invalid_argument(option + " has to be followed by a number, such as 1e-6");
      }
      return number;
    };
    if (option == "case_sensitive") {
      rules.case_sensitive = true;
    } else if (option == "space_change_sensitive") {
      rules.spacing = Spacing::exact;
    } else if (option == "float_absolute_tolerance") {
      rules.absolute = tolerance();
    } else if (option == "float_relative_tolerance") {
      rules.relative = tolerance();
    } else if (option == "float_tolerance") {
      rules.absolute = rules.relative = tolerance();
    } else {
      throw std::invalid_argument(
          "unknown option \"" + option + "\"" +
          suggestion(option, {"case_sensitive", "space_change_sensitive", "float_tolerance",
                              "float_absolute_tolerance", "float_relative_tolerance"}));
    }
  }
  return rules;
}

std::optional<Difference> first_difference(const fs::path& answer, const fs::path& output,
                                           const OutputRules& comparison,
                                           std::vector<Difference>* last_digits) {
  constexpr std::size_t max_last_digits = 1000;
  using Kind = Difference::Kind;
  const auto start = skip_identical(answer, output);
  if (!start) {
    return std::nullopt;
  }
  WordReader want(answer, *start, comparison.spacing);
  WordReader got(output, *start, comparison.spacing);
  while (!want.at_end() || !got.at_end()) {
    const Difference in_gaps{Kind::spacing, want.offset(), got.offset()};
    want.read_gap();
    got.read_gap();
    const bool answer_ends = want.at_end();
    const bool output_ends = got.at_end();
    const bool gaps_count = comparison.spacing == Spacing::exact || (!answer_ends && !output_ends);
    if (gaps_count && want.gap != got.gap) {
      return in_gaps;
    }
    const std::uint64_t in_answer = want.offset();
    const std::uint64_t in_output = got.offset();
    want.read_word();
    got.read_word();
    if (answer_ends != output_ends) {
      return Difference{output_ends ? Kind::ends_early : Kind::goes_on, in_answer, in_output,
                        want.word, got.word};
    }
    const std::size_t common =
        want.word == got.word ? want.word.size() : common_start(want.word, got.word, comparison);
    const bool are_same =
        common == std::max(want.word.size(), got.word.size()) && want.continues == got.continues;
    if (!are_same && !is_near_enough(want, got, comparison)) {
      if (last_digits == nullptr || last_digits->size() == max_last_digits ||
          !is_near_enough(want, got, comparison, true)) {
        return Difference{Kind::word, in_answer + common, in_output + common, want.word, got.word};
      }
      last_digits->push_back({Kind::word, in_answer, in_output, want.word, got.word});
    }
  }
  return std::nullopt;
}

}  // namespace grader::programs
