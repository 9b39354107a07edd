#include "grader/steps/output.hpp"

#include <algorithm>
#include <utility>

#include "grader/steps/literal.hpp"
#include "grader/util/text.hpp"

namespace grader::steps {
namespace {

/// Only ASCII white space counts, because doctest escapes all other characters before comparing.
bool is_space(char byte) {
  return (byte >= '\t' && byte <= '\r') || (byte >= '\x1c' && byte <= ' ');
}

/// Whether digits after this byte are part of a name, such as `x1`, or a version, such as `1.2.3`.
bool joins_digits(char byte) {
  return is_digit(byte) || byte == '.' || byte == '_' || (byte >= 'a' && byte <= 'z') ||
         (byte >= 'A' && byte <= 'Z');
}

}  // namespace

Output::Output(std::string text) : text_(std::move(text)) {
  // Add a missing final newline, as doctest does, since an example cannot expect its absence.
  if (!text_.empty() && !text_.ends_with('\n')) {
    text_ += '\n';
  }
  lengths_.resize(text_.size());
  kinds_.resize(text_.size(), LenientSpan::Kind::foreign);
}

Output::Output(const Transcript& transcript, bool with_printed_numbers)
    : Output(transcript.text()) {
  std::size_t offset = 0;
  for (const Piece& piece : transcript.pieces()) {
    for (const LenientSpan& mark : piece.marks) {
      if (mark.kind != LenientSpan::Kind::foreign) {
        kinds_[offset + mark.begin] = mark.kind;
        lengths_[offset + mark.begin] = mark.end - mark.begin;
      } else if (with_printed_numbers) {
        mark_numbers(offset + mark.begin, offset + mark.end);
      }
    }
    offset += piece.text.size();
  }
}

std::string_view Output::literal_at(std::size_t offset) const {
  return std::string_view(text_).substr(offset, lengths_[offset]);
}

void Output::blank_lines(std::string_view marker) {
  std::vector<bool> unwanted;
  for (const std::string_view line : split(text_, '\n')) {
    const bool blank =
        line.starts_with(marker) && std::ranges::all_of(line.substr(marker.size()), is_space);
    unwanted.insert(unwanted.end(), line.size(), blank);
    unwanted.push_back(false);
  }
  erase(unwanted);
}

void Output::normalize_whitespace() {
  std::ranges::replace_if(text_, is_space, ' ');
  const std::size_t first = text_.find_first_not_of(' ');
  std::vector<bool> unwanted(text_.size());
  for (std::size_t at = 0; at < text_.size(); ++at) {
    unwanted[at] =
        text_[at] == ' ' && (at < first || at + 1 == text_.size() || text_[at + 1] == ' ');
  }
  erase(unwanted);
}

void Output::mark_numbers(std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < end; ++at) {
    if (at > begin && joins_digits(text_[at - 1])) {
      continue;
    }
    const auto rest = std::string_view(text_).substr(at, end - at);
    const std::size_t size = numeral_length(rest);
    if (size > 0 && !(size + 1 < rest.size() && rest[size] == '.' && is_digit(rest[size + 1]))) {
      lengths_[at] = size;
      at += size - 1;
    }
  }
}

void Output::erase(const std::vector<bool>& unwanted) {
  std::vector<std::size_t> kept_before(text_.size() + 1);
  for (std::size_t at = 0; at < text_.size(); ++at) {
    kept_before[at + 1] = kept_before[at] + (unwanted[at] ? 0 : 1);
  }
  for (std::size_t at = 0; at < text_.size(); ++at) {
    if (!unwanted[at]) {
      text_[kept_before[at]] = text_[at];
      kinds_[kept_before[at]] = kinds_[at];
      lengths_[kept_before[at]] = kept_before[at + lengths_[at]] - kept_before[at];
    }
  }
  text_.resize(kept_before.back());
  lengths_.resize(kept_before.back());
  kinds_.resize(kept_before.back());
}

}  // namespace grader::steps
