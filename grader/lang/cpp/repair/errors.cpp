// Corrections for C and C++ that does not compile.

#include <algorithm>

#include "grader/lang/cpp/build/advice.hpp"
#include "grader/lang/cpp/repair/corrections.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

/// The tokens that start on the same line as the one at `at`.
Span line_of(const Syntax& code, std::size_t at) {
  Span line{at, at + 1};
  while (line.first > 0 && !code.token(line.first).starts_line) {
    --line.first;
  }
  while (line.past < code.size() && !code.token(line.past).starts_line) {
    ++line.past;
  }
  return line;
}

/// Adds or removes a brace where the indentation shows that one is missing or extra.
void correct_braces(Corrector& corrector) {
  const Syntax& code = corrector.code;
  int surplus = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    surplus += code.depth_change(at, "{", "}");
  }
  std::vector<int> open;  // The indentation of each line whose brace is still open.
  int rarity = 0;         // After the first mismatch, every later brace seems out of place too.
  for (std::size_t first = 0; surplus != 0 && first < code.size();) {
    const Span line = line_of(code, first);
    const int indent = code.token(first).start.column;
    const bool closes = code.text(first) == "}";
    const bool is_label = is_one_of(code.text(first), {"case", "default", "public", "private"});
    if (surplus > 0 && !open.empty() && !is_label && !code.is(first, Token::Kind::directive) &&
        indent + (closes ? 1 : 0) <= open.back()) {
      const std::string margin(static_cast<std::size_t>(open.back()) - 1, ' ');
      const std::size_t start = code.token(first).offset + 1 - static_cast<std::size_t>(indent);
      corrector.replace_bytes(start, start, margin + "}\n", rarity++);
    } else if (surplus < 0 && closes && (open.empty() || indent > open.back())) {
      for (std::size_t above = first; above > 0;) {  // The line that this brace lines up with.
        const Span header = line_of(code, above - 1);
        above = code.token(header.first).start.column <= indent ? 0 : header.first;
        if (above == 0 && !is_one_of(code.text(header.past - 1), {";", "{", "}"})) {
          corrector.insert_after(header.past - 1, " {", rarity);
        }
      }
      corrector.remove_statement({first, first + 1}, ++rarity);
    }
    for (std::size_t at = line.first; at < line.past; ++at) {
      if (code.text(at) == "{") {
        open.push_back(indent);
      } else if (code.text(at) == "}" && !open.empty()) {
        open.pop_back();
      }
    }
    first = line.past;
  }
  if (surplus > 0) {
    corrector.insert_after(code.size() - 1, "\n}", std::min(rarity, 2));
  }
}

void correct_name(Corrector& corrector, std::size_t at) {
  const Syntax& code = corrector.code;
  const std::string name(code.text(at));
  std::vector<std::string> known = {"return", "while",    "else",   "for",   "if",
                                    "break",  "continue", "true",   "false", "int",
                                    "bool",   "char",     "double", "void",  "nullptr",
                                    "string", "vector",   "cout",   "endl",  "size"};
  for (const Variable* variable : corrector.visible_at(at)) {
    known.insert(known.begin(), variable->name);
    if ((variable->type == Variable::function) == (code.text(at + 1) == "(")) {
      corrector.rename(line_of(code, at), name, variable->name, 4);
    }
  }
  std::erase(known, name);
  if (const auto meant = closest(name, known)) {
    corrector.rename({at, code.size()}, name, *meant, 1);
    corrector.replace(at, *meant, 2);
  }
  if (code.text(at + 1) == "=") {
    corrector.insert_before(at, "int ", 1);
    corrector.insert_before(at, "auto ", 3);
  }
  if (code.is_word(at + 1)) {
    corrector.replace(at, "int", 3);
    corrector.replace(at, "auto", 4);
  }
  for (std::size_t loop = at; loop-- > 0;) {  // A `;` may have ended the loop that declares it.
    const std::size_t close = code.partner(loop + 1);
    if (code.text(loop) == "for" && code.text(close + 1) == ";" && code.has(name, {loop, close})) {
      corrector.replace(close + 1, "", 0);
    }
  }
  for (const Item& later : outline(code.source())) {
    if (later.name == name && later.body && later.begin_offset > code.token(at).offset) {
      const std::string head(code.source_of(head_of(code, later)));
      for (const Item& user : outline(code.source())) {
        if (user.begin_offset <= code.token(at).offset && code.token(at).offset < user.end_offset) {
          corrector.replace_bytes(user.begin_offset, user.begin_offset, head + ";\n\n", 0);
        }
      }
    }
  }
}

/// Corrections of the tokens near an error, whatever the compiler says of it.
void correct_tokens(Corrector& corrector, Span line) {
  const Syntax& code = corrector.code;
  for (std::size_t at = line.first; at < line.past; ++at) {
    const std::string_view text = code.text(at);
    for (const auto& [from, to] : {std::pair(".", "->"),
                                   {"->", "."},
                                   {",", ";"},
                                   {";", ","},
                                   {":", ";"},
                                   {";", ":"},
                                   {"<<", ">>"},
                                   {">>", "<<"},
                                   {"=", "=="},
                                   {"elif", "else if"},
                                   {"elseif", "else if"},
                                   {"True", "true"},
                                   {"False", "false"},
                                   {"null", "nullptr"},
                                   {"const", ""},
                                   {"&", ""}}) {
      if (text == from) {
        corrector.replace(at, to, code.is_word(at) ? 1 : 3);
      }
    }
    if (is_one_of(text, {"if", "while", "switch"}) && at + 1 < line.past &&
        (code.text(at + 1) != "(" ||
         is_one_of(code.text(code.partner(at + 1) + 1), {"&&", "||"}))) {
      const Span test{at + 1, code.find("{", {at, line.past})};
      corrector.replace(test, "(" + std::string(code.source_of(test)) + ")", 1);
    } else if (is_one_of(text, {"size", "length", "begin", "end"}) && code.text(at + 1) != "(") {
      corrector.insert_after(at, "()", 1);
    } else if (text.starts_with("/*")) {  // A comment that is never closed.
      const std::size_t begin = code.token(at).offset;
      corrector.replace_bytes(begin, begin + 2, "//", 0);
      corrector.replace_bytes(begin, begin + 2, "", 1);
    } else if (text.size() == 3 && text.front() == '"') {
      corrector.replace(at, {'\'', text[1], '\''}, 1);
    } else if (at > line.first && text == "=" && is_one_of(code.text(at + 1), {"<", ">"})) {
      corrector.replace({at, at + 2}, std::string(code.text(at + 1)) + "=", 0);
    }
  }
  if (const std::string_view end = code.text(line.past - 1);
      !is_one_of(end, {";", "{", "}", ","}) && !end.starts_with('#')) {
    corrector.insert_after(line.past - 1, ";", 1);
  }
  corrector.punctuation(line);
}

}  // namespace

void correct_error(Corrector& corrector, const SyntaxCheck::Error& error, const SourceFile& file) {
  const Syntax& code = corrector.code;
  if (code.size() == 0) {
    return;
  }
  std::size_t at = 0;
  while (at + 1 < code.size() && code.token(at + 1).start <= error.position) {
    ++at;
  }
  const Span line = line_of(code, at);
  const Message advice =
      advise({file.name, error.position.line, error.message, error.position.column}, {file});
  if (const auto header = advice.blanks.find("header");
      header != advice.blanks.end() && advice.blanks.contains("name")) {
    corrector.replace_bytes(0, 0, "#include <" + header->second + ">\n", 0);
    std::size_t first = 0;
    while (code.is(first, Token::Kind::directive)) {
      ++first;
    }
    corrector.insert_before(first, "using namespace std;\n\n", 1);
  }
  correct_braces(corrector);
  correct_tokens(corrector, line);
  if (line.first > 0) {
    correct_tokens(corrector, line_of(code, line.first - 1));
  }
  if (at > line.first) {
    corrector.insert_after(at - 1, ";", 2);
    corrector.insert_after(at - 1, ",", 3);
  }
  for (std::size_t word = line.first; word < line.past; ++word) {
    if (code.is_word(word) && !is_keyword(code.text(word)) &&
        error.message.find("'" + std::string(code.text(word)) + "'") != std::string::npos) {
      correct_name(corrector, word);
    }
  }
  corrector.replace(at, "", 4);
  corrector.remove_statement(line, 5);
  corrector.added_rarity = 4;
  corrector.expression(line);
}

}  // namespace grader::repair
