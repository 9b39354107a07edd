#include "grader/edits/corrector.hpp"

#include <algorithm>

#include "grader/intake/submission.hpp"
#include "grader/lang/support.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::repair {
namespace {

constexpr std::size_t max_distinct_literals = 12;
constexpr std::size_t max_distinct_members = 12;

}  // namespace

std::vector<SourceFile> corrected(std::vector<SourceFile> files,
                                  std::vector<const Correction*> corrections) {
  std::ranges::sort(corrections, std::greater(), &Correction::offset);
  for (const Correction* each : corrections) {
    files.at(each->file).text.replace(each->offset, each->length, each->text);
  }
  return files;
}

std::string starter_tokens(const Exercise& exercise, const submitted::Source& source) {
  std::string words = " ";
  for (const GivenFile& file : exercise.starter) {
    const std::string text = decode_text(read_file(file.path));
    for (const Token& token : source.language.support().tokens(text)) {
      words.append(token.text).append(" ");
    }
  }
  return words;
}

Corrector::Corrector(const Syntax& syntax, const Notation& notation, std::size_t file,
                     Corrections& found)
    : code(syntax), notation_(notation), file_(file), found_(found) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.is(at, Token::Kind::literal) && code.text(at).size() <= 12 &&
        literals_.size() < max_distinct_literals) {
      literals_.emplace(code.text(at));
    } else if (code.is_word(at) && is_one_of(code.text(at - 1), {".", "->"}) &&
               code.text(at + 1) != "(" && members_.size() < max_distinct_members) {
      members_.emplace(code.text(at));
    }
  }
}

void Corrector::replace_bytes(std::size_t begin, std::size_t end, std::string text, int rarity) {
  if (code.source().substr(begin, end - begin) != text && seen_.emplace(begin, end, text).second) {
    found_.push_back({file_, begin, end - begin, std::move(text), rarity + added_rarity, site});
  }
}

void Corrector::replace(Span span, std::string text, int rarity) {
  if (span.first < span.past && span.past <= code.size()) {
    replace_bytes(code.token(span.first).offset, code.end_of(span.past - 1), std::move(text),
                  rarity);
  }
}

void Corrector::replace(std::size_t at, std::string text, int rarity) {
  replace({at, at + 1}, std::move(text), rarity);
}

void Corrector::insert_before(std::size_t at, std::string text, int rarity) {
  if (at < code.size()) {
    replace_bytes(code.token(at).offset, code.token(at).offset, std::move(text), rarity);
  }
}

void Corrector::insert_after(std::size_t at, std::string text, int rarity) {
  if (at < code.size()) {
    replace_bytes(code.end_of(at), code.end_of(at), std::move(text), rarity);
  }
}

void Corrector::remove_statement(Span span, int rarity) {
  if (span.first >= span.past || span.past > code.size()) {
    return;
  }
  const std::string_view source = code.source();
  const std::size_t begin = code.token(span.first).offset;
  const std::size_t end = code.end_of(span.past - 1);
  const std::size_t line =
      begin + 1 - static_cast<std::size_t>(code.token(span.first).start.column);
  const std::size_t line_end = source.find('\n', end);
  const bool is_alone = line_end != std::string_view::npos &&
                        trim(source.substr(line, begin - line)).empty() &&
                        trim(source.substr(end, line_end - end)).empty();
  replace_bytes(is_alone ? line : begin, is_alone ? line_end + 1 : end, "", rarity);
}

void Corrector::rename(Span span, std::string_view from, const std::string& to, int rarity) {
  std::optional<std::size_t> begin;
  std::size_t end = 0;
  std::string text;
  for (std::size_t at = span.first; at < span.past; ++at) {
    if (code.text(at) == from) {
      const std::size_t offset = code.token(at).offset;
      text.append(begin ? code.source().substr(end, offset - end) : "").append(to);
      begin = begin.value_or(offset);
      end = code.end_of(at);
    }
  }
  if (begin) {
    replace_bytes(*begin, end, text, rarity);
  }
}

void Corrector::punctuation(Span line) {
  for (const auto& [opener, closer] : {std::pair("(", ")"), std::pair("[", "]")}) {
    int depth = 0;
    for (std::size_t at = line.first; at < line.past; ++at) {
      depth += code.depth_change(at, opener, closer);
    }
    int rarity = 0;  // A bracket is most often missed at the end.
    for (std::size_t at = line.past; depth != 0 && at-- > line.first;) {
      if (code.text(at) == (depth > 0 ? opener : closer)) {
        replace(at, "", depth > 0 ? 3 : 1);
      } else if (depth > 0 && is_one_of(code.text(at), {")", "]", "}"})) {
        replace(at, closer, 2);
      }
      if (depth > 0 && (code.is_binary(at + 1) || is_one_of(code.text(at), {")", "]", "}"}) ||
                        is_one_of(code.text(at + 1), {")", "]", ";", ",", "{"}))) {
        insert_after(at, closer, std::min(rarity++, 4));
      } else if (depth < 0 && code.is_word(at)) {
        insert_before(at, opener, 3);
      }
    }
  }
  for (std::size_t at = line.first; at < line.past; ++at) {
    const std::string_view text = code.text(at);
    if (!is_one_of(text.substr(0, 1), {"\"", "'"}) || (text.size() > 1 && text.back() == text[0])) {
      continue;
    }
    const std::size_t begin = code.token(at).offset;
    const std::string quote(text.substr(0, 1));
    for (std::size_t length = 1; length <= std::min<std::size_t>(text.size(), 80); ++length) {
      if (length == text.size() ||
          std::string_view(")];,:").find(text[length]) != std::string_view::npos || length == 2) {
        replace_bytes(begin + length, begin + length, quote, 1);
      }
    }
    replace_bytes(begin, begin + 1, "", 2);
  }
}

void Corrector::interface_names(const std::vector<std::string>& defined,
                                const FailingCode& failing) {
  std::set<std::string> wanted;
  for (const Declaration& declared : failing.exercise.interface) {
    wanted.insert({declared.name, declared.owner});
  }
  std::vector<std::string> spare = defined;
  std::erase_if(spare, [&](const auto& name) { return wanted.contains(name) || name == "main"; });
  for (const Declaration* declared : functions_of(failing.part, failing.exercise)) {
    for (const std::string& name : {declared->name, declared->owner}) {
      if (!name.empty() && std::ranges::count(defined, name) == 0) {
        for (const std::string& other : spare) {
          rename({0, code.size()}, other, name, other == closest(name, spare) ? 0 : 2);
        }
      }
    }
  }
}

std::vector<const Variable*> Corrector::visible_at(std::size_t at) const {
  std::vector<const Variable*> visible;
  for (const Variable& each : variables) {
    if (each.scope.first <= at && at < each.scope.past) {
      std::erase_if(visible, [&](const Variable* outer) { return outer->name == each.name; });
      visible.push_back(&each);
    }
  }
  return visible;
}

const Variable* Corrector::variable_at(std::size_t at) const {
  const auto found = std::find_if(variables.rbegin(), variables.rend(), [&](const Variable& each) {
    return each.name == code.text(at) && each.scope.first <= at && at < each.scope.past;
  });
  return found == variables.rend() || is_one_of(code.text(at - 1), {".", "->", "::"}) ? nullptr
                                                                                      : &*found;
}

bool Corrector::has_variable(Span span) const {
  for (std::size_t at = span.first; at < span.past; ++at) {
    if (variable_at(at) != nullptr || is_one_of(code.text(at), {"input", "getchar"}) ||
        (code.is_word(at) && !notation_.reserves(code.text(at)) &&
         !is_one_of(code.text(at + 1), {"(", "::"}) &&
         !is_one_of(code.text(at), {"cout", "cerr", "clog", "endl", "stderr"}))) {
      return true;
    }
  }
  return false;
}

bool Corrector::does_work(Span span) const {
  for (std::size_t at = span.first; at < span.past; ++at) {
    const std::string_view text = code.text(at);
    const Variable* variable = variable_at(at);
    const bool is_applied =
        is_one_of(text, {"(", "["}) && code.is_binary(at) && code.partner(at) > at + 1;
    const bool is_outer = (variable != nullptr && variable->scope.first == 0) ||
                          (is_member(at) && (variable == nullptr || code.text(at + 1) == "="));
    if (precedence(at) > 0 || is_applied || is_outer ||
        is_one_of(text, {".", "->", "++", "--", "+=", "-=", "*=", "if", "for", "while"})) {
      return has_variable(span);
    }
  }
  return false;
}

bool Corrector::is_stub(Span body, const FailingCode& failing) const {
  std::string words = " ";
  for (std::size_t first = body.first, at = first; at < body.past; ++at) {
    words.append(code.text(at)).append(" ");
    if (at + 1 == body.past || code.text(at) == ";" || code.token(at + 1).starts_line) {
      if (does_work({first, at + 1}) && failing.starter.find(words) == std::string::npos) {
        return false;
      }
      first = at + 1;
      words = " ";
    }
  }
  return true;
}

}  // namespace grader::repair
