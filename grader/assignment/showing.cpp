#include "grader/assignment/showing.hpp"

#include <algorithm>

#include "grader/steps/literal.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

std::vector<const Declaration*> declarations_called(const steps::tree::Expression& shown,
                                                    const Exercise& exercise) {
  using namespace steps::tree;
  std::vector<const Declaration*> found;
  if (const auto* method = std::get_if<MethodCall>(&shown->form)) {
    for (const Declaration& declared : exercise.interface) {
      if (declared.kind == Declaration::Kind::method && declared.name == method->name) {
        found.push_back(&declared);
      }
    }
  }
  const auto* call = std::get_if<Call>(&shown->form);
  const auto* named = call == nullptr ? nullptr : std::get_if<Constant>(&call->function->form);
  const auto* function = named == nullptr ? nullptr : named->value.get_if<steps::FunctionPtr>();
  const auto* callee =
      function == nullptr ? nullptr : std::get_if<steps::Callee>(&(*function)->target);
  return callee == nullptr ? found : exercise.signatures(callee->name);
}

void add_shown(const steps::tree::Block& block, const Exercise& exercise, Showing& showing) {
  using namespace steps::tree;
  for (const auto& statement : block) {
    if (const auto* show = std::get_if<Show>(&statement->form)) {
      const auto called = declarations_called(show->value, exercise);
      showing.calls.insert(showing.calls.end(), called.begin(), called.end());
      showing.has_others |= called.empty();
    } else if (const auto* loop = std::get_if<For>(&statement->form)) {
      add_shown(loop->body, exercise, showing);
    } else if (const auto* choice = std::get_if<If>(&statement->form)) {
      add_shown(choice->then, exercise, showing);
      add_shown(choice->otherwise, exercise, showing);
    }
  }
}

bool is_one_literal(std::string_view want) {
  return want.starts_with(trim(want)) && steps::parse_literal(trim(want));
}

/// Whether the expected output ends in a message, such as "No such item.", and not in a result.
bool expects_message(const Step& step, const Showing& showing) {
  const auto lines = lines_of(step.want);
  if (lines.empty() || showing.has_others || names_exception(step.want)) {
    return false;
  }
  const std::string_view last = lines.back();
  const std::string_view head = last.substr(0, last.find('('));
  const bool is_constructor_call = head != last && is_identifier(head);
  return is_identifier(last.substr(0, 1)) && !is_constructor_call && !is_one_literal(last) &&
         std::ranges::none_of(showing.calls, [](const Declaration* each) {
           return each->result.kind == Type::Kind::object;  // An object's repr may be any text.
         });
}

bool may_expect_printing(const Step& step, const Exercise& exercise) {
  if (step.want.empty() || !step.is_example() || names_exception(step.want) ||
      step.source.find("print(") != std::string::npos) {
    return false;
  }
  const Showing showing = showing_of(step, exercise);
  const bool is_untyped = !step.code || std::ranges::any_of(showing.calls, [](const auto* each) {
    return each->result.kind == Type::Kind::any;
  });
  const bool has_spare_lines = std::ranges::count(step.want, '\n') > 1 &&
                               !step.source.starts_with("for ") &&
                               !steps::MatchOptions::named(step.options).normalize_whitespace;
  return has_spare_lines || expects_message(step, showing) ||
         (!is_marked_as_returning(step) &&
          (showing.is_void() || (is_untyped && !is_one_literal(step.want))));
}

bool has_call_of(const std::string& source, const Declaration& function) {
  const std::string call = function.name + "(";
  for (auto at = source.find(call); at < source.find('#'); at = source.find(call, at + 1)) {
    const bool is_member = at > 0 && source[at - 1] == '.';
    if (is_member != function.owner.empty() && (at == 0 || !is_name_letter(source[at - 1]))) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool Showing::is_void() const {
  return !has_others && std::ranges::all_of(calls, [](const Declaration* each) {
    return each->result.kind == Type::Kind::none;
  });
}

Showing showing_of(const Step& step, const Exercise& exercise) {
  Showing showing{.has_others = !step.code};
  if (step.code) {
    add_shown(step.code->statements, exercise, showing);
  } else if (step.source.find(')') != std::string::npos) {
    showing.calls = exercise.signatures(step.source.substr(0, step.source.find('(')));
  }
  return showing;
}

bool is_marked_as_returning(const Step& step) {
  return std::ranges::count(step.options, returns_option) > 0;
}

bool names_exception(const std::string& want) {
  const std::string name = want.substr(0, want.find_first_of(":\n"));
  const auto ends_in = [&](std::string_view ending) {
    return name.ends_with(ending) && name != "Error";
  };
  return std::ranges::count(want, '\n') == 1 && is_identifier(name) &&
         (ends_in("Error") || ends_in("Exception") || name == "StopIteration");
}

bool expects_printing(const Part& part, const Assignment& assignment) {
  return std::ranges::any_of(assignment.all_steps(), [&](const Step& step) {
    return step.part == part.name && may_expect_printing(step, assignment.exercise_of(part));
  });
}

bool is_known_to_return(const Step& step, const Assignment& assignment) {
  const Exercise& exercise = assignment.exercise_of(*assignment.find_part(step.part));
  const Showing own = showing_of(step, exercise);
  if (expects_message(step, own) && !own.is_void()) {
    return false;  // A function that returns values may still print why it has none this time.
  }
  const auto& calls = own.calls;
  const auto is_proof = [&](const Step& other) {
    const bool is_marked = is_marked_as_returning(other);
    if (calls.empty() || calls[0]->result.kind == Type::Kind::none) {
      return is_marked && &other == &step;
    }
    const Showing showing = showing_of(other, exercise);
    if (std::ranges::count(showing.calls, calls[0]) > 0) {
      return is_marked;
    }
    // The step uses the result, and nothing suggests that it is None or that the call prints.
    return other.code && has_call_of(other.source, *calls[0]) &&
           (other.source + other.want).find("None") == std::string::npos &&
           (other.want.empty() || !showing.is_void());
  };
  return std::ranges::any_of(assignment.all_steps(), is_proof);
}

}  // namespace grader
