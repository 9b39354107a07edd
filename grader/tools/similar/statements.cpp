#include "grader/tools/similar/statements.hpp"

#include <algorithm>
#include <utility>

#include "grader/lang/support.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

/// For each term, whether it is a brace of a block, and not of a list of values.
std::vector<bool> block_braces(const Terms& terms) {
  std::vector<bool> is_block(terms.size());
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (terms[at].text == "{") {
      is_block[at] = at == 0 || is_one_of(terms[at - 1].text, {")", ";", "}", "else", "do", "try"});
      open.push_back(at);
    } else if (terms[at].text == "}") {
      is_block[at] = open.empty() || is_block[open.back()];
      open.resize(open.size() - (open.empty() ? 0 : 1));
    }
    if (!open.empty() && (terms[at].text == ";" || is_block[at])) {
      is_block[open.back()] = true;
    }
  }
  return is_block;
}

class StatementReader {
 public:
  Statements by_braces(const Terms& terms) && {
    const std::vector<bool> is_block = block_braces(terms);
    int depth = 0;
    for (std::size_t at = 0; at < terms.size(); ++at) {
      const Term& term = terms[at];
      const std::string_view first = text_at(pending_, 0);
      depth = pending_.empty() ? 0 : depth;
      if (is_block[at] && term.text == "{") {
        if (!pending_.empty() || !blocks_.back().is_single) {
          open();
        }
        blocks_.back().is_single = false;
      } else if (is_block[at]) {
        end_statement(false);
        close_all(text_at(terms, at + 1) == "else");
      } else if ((term.text == ";" && (first != "for" || depth <= 0)) ||
                 (term.text == ":" &&
                  is_one_of(first, {"case", "default", "public", "private", "protected"}))) {
        end_statement(text_at(terms, at + 1) == "else");
      } else {
        pending_.push_back(term);
        depth += nesting_of(term);
        if (first.empty() ? is_one_of(term.text, {"else", "do"})
                          : term.text == ")" && depth == 0 &&
                                is_one_of(first, {"if", "for", "while", "switch"}) &&
                                (first != "while" || text_at(terms, at + 1) != ";")) {
          open_control();
        }
      }
    }
    end_statement(false);
    return finish();
  }

  Statements by_indentation(const Terms& terms) && {
    int depth = 0;
    int indent = 0;
    for (const Term& term : terms) {
      if (term.indent > 0) {
        add_line();
        while (blocks_.back().indent >= term.indent) {
          close();
        }
        indent = term.indent;
        depth = 0;
      }
      depth += nesting_of(term);
      if (term.text == ";") {
        add_line();
      } else if (term.text == ":" && depth == 0 && !pending_.empty() &&
                 pending_[0].kind == Term::Kind::keyword && pending_[0].text != "return") {
        open();
        blocks_.back().indent = indent;
      } else {
        pending_.push_back(term);
      }
    }
    add_line();
    return finish();
  }

 private:
  struct OpenBlock {
    std::size_t head = 0;
    bool is_single = false;  ///< It has no braces, so it ends with its first statement.
    int indent = 0;
    Terms step;  ///< The last clause of a `for`.
  };

  Statement& add(Terms terms) {
    const std::size_t parent = blocks_.back().head;
    return all_.emplace_back(
        Statement{std::move(terms), parent, all_[parent].function, all_.size()});
  }

  void add_simple(const Terms& terms, bool is_clause) {
    std::vector<Terms> pieces = declarators_of(terms);
    const bool is_declaration = !pieces.empty();
    for (Terms& piece : is_declaration ? pieces : pieces = split_at(terms, ",")) {
      if (!piece.empty()) {
        spell_as_update(piece);
        add(std::move(piece)).is_declaration = is_declaration;
        all_.back().is_clause = is_clause;
      }
    }
  }

  void add_line() {
    if (text_at(pending_, 1) == ":") {  // A variable's type is left out.
      pending_.erase(pending_.begin() + 1, std::ranges::find(pending_, "=", &Term::text));
    }
    if (!pending_.empty()) {
      spell_as_update(pending_);
      add(std::exchange(pending_, {}));
    }
  }

  void end_statement(bool is_before_else) {
    add_simple(std::exchange(pending_, {}), false);
    if (blocks_.back().is_single) {
      close_all(is_before_else);
    }
  }

  /// Closes a block and those that end with it, unless an `else` is to follow one of them.
  void close_all(bool is_before_else) {
    for (bool goes_on = true; goes_on; goes_on = goes_on && blocks_.back().is_single) {
      goes_on = !is_before_else || all_[blocks_.back().head].text(0) != "if";
      close();
    }
  }

  void open() {
    Statement& head = add(std::exchange(pending_, {}));
    head.is_head = true;
    if (head.function == 0 && !head.is_control() && head.text(0) != "class" &&
        std::ranges::count(head.terms, "(", &Term::text) > 0) {
      head.function = head.last;
    }
    blocks_.push_back({head.last});
  }

  void open_control() {
    std::vector<Terms> clauses;
    const Terms head = pending_;
    if (head[0].text == "for" && pending_.size() > 3) {
      clauses = split_at({pending_.begin() + 2, pending_.end() - 1}, ";");
    }
    if (clauses.size() == 3) {
      pending_.clear();
      open();
      blocks_.back().is_single = true;
      add_simple(clauses[0], true);
      pending_ = clauses[1].empty() ? Terms{head[1].as("1", Term::Kind::number)} : clauses[1];
      pending_.insert(pending_.begin(), {head[0].as("while", Term::Kind::keyword), head[1]});
      pending_.push_back(head.back());
    }
    open();
    blocks_.back().is_single = true;
    blocks_.back().step = clauses.size() == 3 ? clauses[2] : Terms();
  }

  void close() {
    if (blocks_.size() > 1) {
      add_simple(blocks_.back().step, true);
      all_[blocks_.back().head].last = all_.size() - 1;
      blocks_.pop_back();
    }
  }

  Statements finish() {
    while (blocks_.size() > 1) {
      close();
    }
    all_[0].last = all_.size() - 1;
    return std::move(all_);
  }

  Statements all_ = {{.is_head = true}};
  std::vector<OpenBlock> blocks_ = {{}};
  Terms pending_;  ///< The statement that is being read.
};

}  // namespace

bool Statement::is_control() const {
  return is_head && is_one_of(text(0), {"", "if", "elif", "else", "for", "while", "do", "switch",
                                        "try", "catch", "except", "finally", "with"});
}

Statements statements_of(const Terms& terms, Language language) {
  return language->is_indented ? StatementReader().by_indentation(terms)
                               : StatementReader().by_braces(terms);
}

}  // namespace grader::similar
