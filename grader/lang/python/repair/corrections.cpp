#include "grader/lang/python/repair/corrections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/intake/submission.hpp"
#include "grader/lang/python/repair/statements.hpp"
#include "grader/outcome/outcome.hpp"
#include "grader/syntax/python/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

const Notation& python_notation() {
  static const Notation notation{.truth = {"False", "True"},
                                 .negation = "not ",
                                 .extremes = {"float('-inf')", "float('inf')"},
                                 .confusions = {{"/ //", 1},
                                                {"/= //=", 1},
                                                {"True False", 2},
                                                {"** * ^", 3},
                                                {"// % *", 4},
                                                {"is ==", 3},
                                                {"any all", 2},
                                                {"append extend add", 3},
                                                {"upper lower", 2},
                                                {"keys values items", 3},
                                                {"int float", 4},
                                                {"pop popleft", 3},
                                                {"startswith endswith", 3},
                                                {"isupper islower isalpha isdigit isalnum", 4}},
                                 .reserves = is_python_keyword};
  return notation;
}

class PythonCorrector : Corrector {
 public:
  PythonCorrector(const Syntax& syntax, std::size_t file, const FailingCode& failing,
                  Corrections& found)
      : Corrector(syntax, python_notation(), file, found),
        file_(file),
        failing_(failing),
        statements_(statements_of(syntax)) {
    variables = variables_of(code, statements_);
    if (failing.failure != nullptr) {
      complaint_ = failing.failure->got + failing.failure->standard_error;
      for (const auto& [name, text] : failing.failure->stopped.value_or(Message()).blanks) {
        complaint_ += text;
      }
    }
  }

  void run() {
    const Verdict verdict = failing_.failure ? failing_.failure->verdict : Verdict::rule_broken;
    std::vector<std::string> defined;
    for (std::size_t i = 0; i < statements_.size(); ++i) {
      const std::size_t first = statements_[i].span.first;
      if (is_one_of(code.text(first), {"def", "class"})) {
        defined.emplace_back(code.text(first + 1));
      }
      site.reset();
      if (verdict == Verdict::compile_error) {
        correct_syntax(i);
      } else if (verdict != Verdict::missing && is_students_work(i)) {
        site = code.token(first).offset * failing_.source.files.size() + file_;
        correct_logic(i);
      }
    }
    site.reset();
    if (file_ == 0) {
      interface_names(defined, failing_);
    }
  }

 private:
  bool is_students_work(std::size_t index) {
    const auto function = function_of(code, statements_, index);
    const auto [known, is_new] = is_work_.try_emplace(function);
    if (is_new) {
      const Span body =
          function ? Span{statements_[*function].colon + 1, block_of(statements_, *function).past}
                   : Span{0, code.size()};
      known->second = body.past - body.first <= max_function_tokens && !is_stub(body, failing_);
    }
    return known->second;
  }

  std::string margin_of(std::size_t index) const {
    const Token& first = code.token(statements_[index].span.first);
    const auto width = static_cast<std::size_t>(first.start.column) - 1;
    return std::string(code.source().substr(first.offset - width, width));
  }

  /// Gives a statement another margin, and moves the statements beneath it too if `with_block`.
  void reindent(std::size_t index, const std::string& margin, bool with_block, int rarity) {
    const std::string old = margin_of(index);
    const Span span = with_block ? block_of(statements_, index) : statements_[index].span;
    const std::size_t begin = code.token(span.first).offset - old.size();
    const std::size_t end = code.end_of(span.past - 1);
    std::vector<std::string> lines;
    for (const std::string_view line : split(code.source().substr(begin, end - begin), '\n')) {
      lines.push_back(line.starts_with(old) && !trim(line).empty()
                          ? margin + std::string(line.substr(old.size()))
                          : std::string(line));
    }
    replace_bytes(begin, end, join(lines, "\n"), rarity);
  }

  /// Adds a line after a statement, at the margin of the statement `like`.
  void insert_line(std::size_t after, std::size_t like, const std::string& line, int rarity) {
    const std::size_t end =
        std::min(code.source().find('\n', code.end_of(statements_[after].span.past - 1)),
                 code.source().size());
    replace_bytes(end, end, "\n" + margin_of(like) + line, rarity);
  }

  void correct_syntax(std::size_t index) {
    const auto& [span, indent, colon, past_block, parent, is_header] = statements_[index];
    if (is_header && colon == span.past) {
      const bool has_other = is_one_of(code.text(span.past - 1), {";", "{"});
      replace_bytes(code.end_of(span.past - (has_other ? 2 : 1)), code.end_of(span.past - 1), ":",
                    0);
    }
    if (code.text(span.first) == "else" && code.text(span.first + 1) != ":") {
      replace({span.first, span.first + (code.text(span.first + 1) == "if" ? 2 : 1)}, "elif", 0);
    }
    if (!is_header && (code.is_word(span.first + 1) || code.text(span.past - 1) == ":")) {
      const std::vector<std::string> keywords = {"def",  "return", "while", "for",   "if",
                                                 "elif", "else",   "class", "import"};
      if (const auto meant = closest(code.text(span.first), keywords)) {
        replace(span.first, *meant, 1);
      }
    }
    for (std::size_t line = span.first, at = line; at < span.past; ++at) {
      const std::string_view two = code.source().substr(code.token(at).offset, 2);
      for (const auto& [from, to] : {std::pair("&&", "and"),
                                     {"||", "or"},
                                     {"++", " += 1"},
                                     {"--", " -= 1"},
                                     {"=>", ">="},
                                     {"=<", "<="}}) {
        if (two == from) {
          replace({at, at + 2}, to, 0);
        }
      }
      if (code.text(at) == "=" && (at < colon || code.text(span.first) == "return")) {
        replace(at, "==", is_header ? 0 : 5);
      } else if (code.text(at) == "!") {
        replace(at, "not ", 0);
      } else if (two == "//" && at == span.first) {
        replace(at, "#", 0);
      }
      if (at + 1 == span.past || code.token(at + 1).start.line > code.token(at).end.line) {
        punctuation({std::exchange(line, at + 1), at + 1});
      }
    }
    correct_margin(index);
    remove_statement(span, 9);
  }

  /// Corrects a margin that the statement before does not allow.
  void correct_margin(std::size_t index) {
    const PythonStatement* before = index > 0 ? &statements_[index - 1] : nullptr;
    const bool must_indent = before != nullptr && code.text(before->span.past - 1) == ":";
    std::vector<std::string> allowed = {before == nullptr ? "" : margin_of(index - 1)};
    if (must_indent) {
      if (statements_[index].indent > before->indent && index + 1 < statements_.size() &&
          statements_[index + 1].indent > before->indent) {
        reindent(index, margin_of(index + 1), false, 6);
      }
      allowed.front() += allowed.front().ends_with('\t') ? "\t" : "    ";
    }
    for (auto outer = before ? before->parent : std::nullopt; outer && !must_indent;
         outer = statements_[*outer].parent) {
      allowed.push_back(margin_of(*outer));
    }
    const bool is_allowed = must_indent ? statements_[index].indent > before->indent
                                        : std::ranges::count(allowed, margin_of(index)) > 0;
    for (const std::string& margin : allowed) {
      reindent(index, margin, false, is_allowed ? 7 : 1);
      reindent(index, margin, true, is_allowed ? 8 : 2);
    }
  }

  void correct_logic(std::size_t index) {
    const auto& [span, indent, colon, past_block, parent, is_header] = statements_[index];
    const std::string_view word = code.text(span.first);
    if (is_one_of(word, {"import", "from", "class", "global", "@"}) ||
        (span.past == span.first + 1 && code.is(span.first, Token::Kind::literal))) {
      return;
    }
    for (std::size_t at = span.first; at < span.past; ++at) {
      if (code.is_word(at) &&
          complaint_.find(fmt::format("'{}'", code.text(at))) != std::string::npos) {
        correct_unknown_name(at, index);
      }
      if (code.is_word(at) && code.text(at - 1) != "." && word != "def") {
        correct_use(at);
      }
    }
    if (is_one_of(word, {"if", "elif", "while"})) {
      condition({span.first + 1, colon});
      replace(span.first, word == "if" ? "elif" : "if", 5);
      replace(span.first, word == "if" ? "while" : "if", 6);
    } else if (word == "for") {
      expression({code.find("in", span) + 1, colon});
    }
    if (const Span simple{is_header ? colon + 1 : span.first, span.past};
        simple.first < simple.past) {
      correct_simple(simple, index);
    }
    if (word == "def") {
      site.reset();
      correct_function(index);
    } else if (word == "else" || word == "try") {
      site.reset();
    } else {
      correct_place(index);
    }
  }

  /// Adds the `self.` that a name lacks, or the conversion that a value lacks.
  void correct_use(std::size_t at) {
    if (is_member(at)) {
      insert_before(at, "self.", 3);
    }
    const bool is_input = code.text(at) == "input";
    const Span value{at, is_input ? std::max(at, code.partner(at + 1)) + 1 : at + 1};
    if (is_input || (complaint_.find("TypeError") != std::string::npos &&
                     !is_python_keyword(code.text(at)) && code.text(at + 1) != "(")) {
      for (const char* type : {"int", "str", "float"}) {
        replace(value, fmt::format("{}({})", type, code.source_of(value)), 3);
      }
    }
  }

  void correct_simple(Span span, std::size_t index) {
    const PythonStatement& statement = statements_[index];
    const bool is_last =
        !statement.parent || statements_[*statement.parent].past_block == index + 1;
    if (statement.is_header || (is_last && statement.parent == index - 1)) {
      replace(span, "pass", 5);
    } else {
      remove_statement(span, 4);
    }
    if (is_one_of(code.text(span.first), {"return", "yield"})) {
      result({span.first + 1, span.past});
      replace(span.first, code.text(span.first) == "yield" ? "return" : "yield", 6);
      return;
    }
    effect(span);
    if (code.text(span.first) == "print" && code.partner(span.first + 1) + 1 == span.past) {
      replace(span, "return " + std::string(code.source_of({span.first + 2, span.past - 1})), 1);
    } else if (code.find("=", span) == span.past && code.find("+=", span) == span.past &&
               (code.text(span.first) == "not" || !is_python_keyword(code.text(span.first)))) {
      insert_before(span.first, "return ", is_last ? 3 : 7);
      if (code.text(span.first + 1) == ".") {  // Such as `text.strip()`, whose result is lost.
        insert_before(span.first, std::string(code.text(span.first)) + " = ", 5);
      }
    }
  }

  /// Moves a statement out of the block that it ends, or into the block before it.
  void correct_place(std::size_t index) {
    const PythonStatement& statement = statements_[index];
    if (const auto parent = statement.parent;
        parent && *parent + 1 < index && statements_[*parent].past_block == statement.past_block &&
        code.text(statements_[*parent].span.first) != "def") {
      reindent(index, margin_of(*parent), true, 3);
    }
    site.reset();  // A statement that is not reached may be reached in its right place.
    for (std::optional<std::size_t> inner = index - 1;
         index > 0 && inner && statements_[*inner].indent > statement.indent;
         inner = statements_[*inner].parent) {
      reindent(index, margin_of(*inner), true, 5);
    }
  }

  void correct_function(std::size_t index) {
    const PythonStatement& function = statements_[index];
    const std::size_t open = function.span.first + 2;
    if (function.parent && code.text(statements_[*function.parent].span.first) == "class") {
      if (code.text(open + 1) != "self") {
        insert_after(open, code.text(open + 1) == ")" ? "self" : "self, ", 1);
      }
      if (const auto meant = closest(code.text(open - 1), {"__init__", "__str__", "__repr__"})) {
        replace(open - 1, *meant, 1);
      }
    }
    const PythonStatement& end = statements_[function.past_block - 1];
    if (function.past_block == index + 1 ||
        (code.text(end.span.first) == "return" && end.parent == index)) {
      return;
    }
    const bool has_return = code.has("return", block_of(statements_, index));
    std::vector<std::string> values = {"False", "True", "0", "-1"};
    for (const Variable* variable : visible_at(end.span.first)) {
      if (variable->scope.first > 0) {
        values.insert(values.begin(), variable->name);
      }
    }
    for (const std::string& value : values) {
      insert_line(function.past_block - 1, index + 1, "return " + value, has_return ? 4 : 2);
    }
  }

  /// Corrects a name that the failure quotes, as a NameError or an AttributeError does.
  void correct_unknown_name(std::size_t at, std::size_t index) {
    const std::string name(code.text(at));
    std::vector<std::string> known = {"True",  "False",  "None",   "len",   "range",
                                      "print", "sorted", "append", "split", "join",
                                      "lower", "upper",  "items"};
    for (const Variable* variable : visible_at(at)) {
      known.insert(known.begin(), variable->name);
      replace(at, variable->name, 3);
    }
    std::erase(known, name);
    if (const auto meant = closest(name, known)) {
      replace(at, *meant, 0);
      rename({at, code.size()}, name, *meant, 1);
    }
    insert_before(at, "self.", 2);
    if (code.text(at + 1) == ".") {
      replace_bytes(0, 0, fmt::format("import {}\n", name), 1);
    }
    for (const char* module : {"math", "collections", "functools", "itertools"}) {
      if (code.text(at + 1) == "(" && code.text(at - 1) != ".") {
        replace_bytes(0, 0, fmt::format("from {} import {}\n", module, name), 2);
      }
    }
    if (auto function = function_of(code, statements_, index); function && *function < index) {
      const std::size_t start = *function + 1;
      const bool has_docstring = code.is(statements_[start].span.first, Token::Kind::literal);
      for (const char* value : {"0", "[]", "1", "''"}) {
        insert_line(has_docstring ? start : *function, start, name + " = " + value, 2);
      }
    }
  }

  std::size_t file_;
  const FailingCode& failing_;
  std::vector<PythonStatement> statements_;
  std::string complaint_;                               ///< All that is known of the failure.
  std::map<std::optional<std::size_t>, bool> is_work_;  ///< By function.
};

}  // namespace

Corrections python_corrections(const FailingCode& failing) {
  Corrections found;
  for (std::size_t file = 0; file < failing.source.files.size(); ++file) {
    const Syntax code = python_syntax(failing.source.files[file].text);
    PythonCorrector(code, file, failing, found).run();
  }
  std::ranges::stable_sort(found, {}, &Correction::rarity);
  return found;
}

}  // namespace grader::repair
