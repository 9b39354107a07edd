#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "grader/tools/similar/statements.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

bool starts_with_keyword(const Statement& statement,
                         std::initializer_list<std::string_view> words) {
  return is_one_of(statement.text(0), words) && statement.terms[0].kind == Term::Kind::keyword;
}

/// Whether all that a statement does is to change its first term, as in `x[i] = 1` or `x.add(1)`.
bool only_writes(const Statement& statement) {
  if (statement.is_head || statement.terms.empty() || statement.terms[0].kind != Term::Kind::name) {
    return false;
  }
  if (statement.text(1) == "." &&
      is_one_of(statement.text(2), {"append", "push_back", "add", "insert", "push", "clear"})) {
    return true;
  }
  return statement.is_declaration || assigns(statement.text(1)) ||
         (statement.text(1) == "[" && std::ranges::any_of(statement.terms, assigns, &Term::text));
}

/// Whether a statement is such as `x;`, `(void) x;`, `x = x`, `x += 0`, a docstring or an import.
bool does_nothing(const Statement& statement) {
  const Terms& terms = statement.terms;
  if (starts_with_keyword(statement, {"pass", "using", "typedef", "import", "from"}) ||
      (statement.text(0) == "(" && statement.text(1) == "void" && terms.size() == 4)) {
    return true;
  }
  if (terms.size() == 3 && assigns(terms[1].text)) {
    const std::string_view neutral = is_one_of(terms[1].text, {"*=", "/=", "//="}) ? "1" : "0";
    return terms[2].text == (terms[1].text == "=" ? terms[0].text : neutral);
  }
  return std::ranges::none_of(terms, [](const Term& term) {
    return term.kind == Term::Kind::keyword || assigns(term.text) ||
           is_one_of(term.text, {"(", "<<", ">>", "++", "--"});
  });
}

class Liveness {
 public:
  Liveness(Statements& statements, Language language)
      : all_(statements), needs_(statements.size()) {
    number_variables(language->is_indented);
    std::vector<bool> is_left(all_.size());  // By block: whether a jump has left it.
    std::vector<std::size_t> last_heads(all_.size());
    std::vector<std::size_t> roots;
    for (std::size_t at = 1; at < all_.size(); ++at) {
      const Statement& statement = all_[at];
      const std::size_t block = statement.parent;
      const bool defines = statement.is_head && !statement.is_control();
      // Code is reached at a label, and at a definition that a missing brace has left in a block.
      if (defines || is_one_of(statement.text(0), {"case", "default"}) ||
          statement.text(1) == ":") {
        is_left[block] = false;
      }
      if (statement.is_clause) {
        needs_[block].push_back(at);
      } else if (is_left[block] || truth_of(statement) == false) {
        at = statement.last;
      } else if (statement.is_control()) {
        if (is_one_of(statement.text(0), {"else", "elif"})) {
          needs_[at].push_back(last_heads[block]);
        }
        last_heads[block] = at;
      } else if (defines || statement.is_declaration || !does_nothing(statement)) {
        VariableUse& target = variables_[statement.terms[0].variable];
        (only_writes(statement) && !target.is_element ? target.writers : roots).push_back(at);
        is_left[block] =
            block != 0 &&
            starts_with_keyword(statement, {"return", "break", "continue", "throw", "raise"});
      }
    }
    revive(std::move(roots));
  }

 private:
  struct VariableUse {
    std::size_t scope = 0;
    bool is_element = false;      ///< A loop binds it, so writing to it may change a container.
    std::size_t changes = 0;      ///< How many mentions may change it.
    std::optional<double> value;  ///< The last number that is assigned to it.
    std::vector<std::size_t> writers;  ///< The statements that matter only if it is read.
  };

  void number_variables(bool assignment_declares) {
    std::unordered_map<std::string_view, std::vector<std::uint32_t>> visible;
    std::unordered_set<std::string_view> globals;
    const auto make = [&](std::size_t scope) {
      variables_.push_back({scope});
      return static_cast<std::uint32_t>(variables_.size() - 1);
    };
    for (std::size_t at = 1; at < all_.size(); ++at) {
      Statement& statement = all_[at];
      statement.is_dead = true;
      for (std::size_t i = 0; i < statement.terms.size(); ++i) {
        Term& term = statement.terms[i];
        if (term.kind != Term::Kind::name) {
          continue;
        }
        auto& meanings = visible[term.text];
        if (meanings.empty()) {
          meanings.push_back(make(0));
        }
        while (all_[variables_[meanings.back()].scope].last < at) {
          meanings.pop_back();
        }
        const bool is_parameter = statement.function == at && i > 0 &&
                                  is_one_of(statement.text(i + 1), {",", ")", "[", "=", ":"});
        const bool is_new_local = assignment_declares && i == 0 && statement.text(1) == "=" &&
                                  variables_[meanings.back()].scope == 0 &&
                                  !globals.contains(term.text);
        if (statement.text(0) == "global") {
          globals.insert(term.text);
        }
        if (statement.function != 0 &&
            (is_parameter || is_new_local || (i == 0 && statement.is_declaration))) {
          meanings.push_back(
              make(statement.is_declaration ? statement.parent : statement.function));
        }
        term.variable =
            is_one_of(statement.text(i - 1), {".", "->"}) ? meanings.front() : meanings.back();
        note_changes(statement, i);
      }
    }
  }

  void note_changes(const Statement& statement, std::size_t at) {
    VariableUse& variable = variables_[statement.terms[at].variable];
    const std::string_view before = statement.text(at - 1);
    const std::string_view after = statement.text(at + 1);
    if (statement.terms.size() == 3 && after == "=" &&
        statement.terms[2].kind == Term::Kind::number) {
      const auto value = value_of(statement.terms[2]);
      variable.changes += std::exchange(variable.value, value) == value ? 0U : 1U;
      return;
    }
    variable.changes +=
        statement.function == 0 && statement.terms.size() == 1 ? 1U : 0U;  // It is 0.
    variable.is_element |= statement.text(0) == "for" && is_one_of(after, {":", "in"});
    const bool is_tested = at == 2 && is_one_of(statement.text(0), {"if", "while"});
    if (assigns(after) || is_one_of(after, {"++", "--", ",", ":", "in"}) ||
        is_one_of(before, {"&", ">>", "++", "--"}) || (after == ")" && !is_tested)) {
      // The last operand of a condition is followed by a bracket too, but is no argument.
      variable.changes += after == ")" && is_one_of(before, {"!", "<", ">", "==", "!="}) ? 0 : 1;
    }
  }

  std::optional<double> value_of(const Term& term) const {
    if (term.kind == Term::Kind::number) {
      return std::strtod(std::string(term.text).c_str(), nullptr);
    }
    const VariableUse& variable = variables_[term.variable];
    return variable.changes == 1 ? variable.value : std::nullopt;
  }

  /// The value of `a`, `!a` or a comparison of `a` and `b`, if the text alone decides it.
  std::optional<bool> truth_of(const Terms& test) const {
    if (test.size() == 1 || (test.size() == 2 && test[0].text == "!")) {
      const auto value = value_of(test.back());
      return value ? std::optional((*value != 0) == (test.size() == 1)) : std::nullopt;
    }
    if (test.size() != 3 || !is_one_of(test[1].text, {"<", "<=", ">", ">=", "==", "!="})) {
      return std::nullopt;
    }
    const bool is_same = test[0].text == test[2].text;
    const auto left = is_same ? 0 : value_of(test[0]);
    const auto right = is_same ? 0 : value_of(test[2]);
    if (!left || !right) {
      return std::nullopt;
    }
    const std::string_view sign = test[1].text;
    if (*left == *right) {
      return is_one_of(sign, {"<=", ">=", "=="});
    }
    return sign == "!=" || sign.front() == (*left < *right ? '<' : '>');
  }

  std::optional<bool> truth_of(const Statement& head) const {
    if (!head.is_head || !is_one_of(head.text(0), {"if", "elif", "while"})) {
      return std::nullopt;
    }
    Terms test(head.terms.begin() + 1, head.terms.end());
    std::erase_if(test, [](const Term& term) { return term.text == "(" || term.text == ")"; });
    if (std::ranges::count(test, "||", &Term::text) == 0 &&
        std::ranges::any_of(split_at(test, "&&"),
                            [&](const Terms& each) { return truth_of(each) == false; })) {
      return false;
    }
    return truth_of(test);
  }

  /// Marks statements as live, and with them all that they depend on.
  void revive(std::vector<std::size_t> waiting) {
    std::vector<bool> is_seen(all_.size());
    while (!waiting.empty()) {
      const std::size_t at = waiting.back();
      waiting.pop_back();
      if (is_seen[at]) {
        continue;
      }
      is_seen[at] = true;
      Statement& statement = all_[at];
      waiting.push_back(statement.parent);
      if (statement.text(0) == "if" && truth_of(statement) == true) {
        continue;
      }
      statement.is_dead = false;
      waiting.insert(waiting.end(), needs_[at].begin(), needs_[at].end());
      for (const Term& term : statement.terms) {
        auto& writers = variables_[term.variable].writers;
        waiting.insert(waiting.end(), writers.begin(), writers.end());
        writers.clear();
      }
    }
  }

  Statements& all_;
  std::vector<VariableUse> variables_ = {{}};    ///< The first stands for all that is no name.
  std::vector<std::vector<std::size_t>> needs_;  ///< By statement, such as a loop's clauses.
};

}  // namespace

void find_dead_code(Statements& statements, Language language) {
  Liveness{statements, language};
}

}  // namespace grader::similar
