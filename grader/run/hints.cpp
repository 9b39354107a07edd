#include "grader/run/hints.hpp"

#include <algorithm>

#include "grader/run/dependencies.hpp"
#include "grader/run/near_miss.hpp"
#include "grader/steps/matching.hpp"
#include "grader/syntax/python/tokens.hpp"

namespace grader {
namespace {

/// The part's function that a step calls. Null unless the step names exactly one.
const Declaration* own_function(const Step& step, const Part& part, const Exercise& exercise) {
  const Declaration* found = nullptr;
  for (const auto& callee : step.code ? step.code->callees : std::vector<steps::Callee>()) {
    if (const auto all = exercise.signatures(callee.name); part.owns(callee.name) && !all.empty()) {
      if (found != nullptr) {
        return nullptr;
      }
      found = all.front();
    }
  }
  return found;
}

/// Whether all that a step does is show a function's result, or compare it with something.
bool shows_result_of(const Step& step, const Declaration& function) {
  using namespace steps::tree;
  const Block& block = step.code->statements;
  const auto* show = block.size() == 1 ? std::get_if<Show>(&block.front()->form) : nullptr;
  if (show == nullptr || !step.source.substr(0, step.source.find('(')).ends_with(function.name)) {
    return false;
  }
  const auto* compare = std::get_if<Compare>(&show->value->form);
  const auto* call = std::get_if<Call>(&(compare != nullptr ? compare->first : show->value)->form);
  return call != nullptr && std::holds_alternative<Constant>(call->function->form);
}

std::optional<Message> about_returning(const Attempt& attempt, const Declaration& function,
                                       const Evidence& evidence) {
  const std::map<std::string, std::string> name = {{"name", function.name}};
  const auto kind = function.result.kind;
  if (kind == Type::Kind::none) {
    const bool only_returns = !attempt.shown.empty() && attempt.got == attempt.shown;
    return only_returns
               ? std::optional(Message{
                     attempt.step->want.empty() ? "hint.needless_result" : "hint.returned", name})
               : std::nullopt;
  }
  const bool gave_none = attempt.sides ? attempt.sides->left == "None" : attempt.shown.empty();
  if (!gave_none || kind == Type::Kind::optional || kind == Type::Kind::any) {
    return std::nullopt;
  }
  for (const Evidence::Mistyped& result : evidence.mistyped) {
    if (result.occurrence.step == attempt.step && result.actual == "void") {
      return Message{attempt.got == attempt.shown ? "hint.void" : "hint.void.printed",
                     {{"name", function.name}, {"type", result.declared}}};
    }
  }
  return Message{attempt.got == attempt.shown ? "hint.no_return" : "hint.printed", name};
}

/// Whether `call` assigns to something that `check` may read.
bool uses_result_of(const Step& check, const Step& call) {
  using namespace steps::tree;
  const auto* assignment = std::get_if<Assign>(&call.code->statements.front()->form);
  if (assignment == nullptr) {
    return false;
  }
  const auto* target = std::get_if<Name>(&assignment->targets.front()->form);
  return target == nullptr ||
         std::ranges::count(tokenize_python(check.source), target->name, &Token::text) > 0;
}

/// The hint for a check that makes no call itself, but inspects the arguments of an earlier call.
std::optional<Message> about_arguments(const Outcome& outcome, const Part& part,
                                       const Exercise& exercise, const Evidence& evidence) {
  const Case& where = *outcome.where;
  const std::size_t check = index_of(where, *outcome.attempt.step);
  const Indices calls = own_calls(where, check, part);
  if (calls.empty() || calls.contains(check)) {
    return std::nullopt;
  }
  const Step& call = where.steps[*calls.rbegin()];
  const Declaration* function = own_function(call, part, exercise);
  if (function == nullptr) {
    return std::nullopt;
  }
  const bool should = std::ranges::any_of(function->parameters, &Parameter::inout);
  const bool did = evidence.changed_in.contains(&call);
  // After `ys = f(xs)`, it may be the result that is wrong.
  const bool names_result = uses_result_of(where.steps[check], call);
  if (should == did || (should && (names_result || !evidence.unchanged_in.contains(&call)))) {
    return std::nullopt;
  }
  const std::string key = did ? "hint.changed" : "hint.unchanged." + evidence.language->key;
  return Message{key, {{"name", function->name}, {"call", call.source}}};
}

/// Whether a text has a number with a fraction, such as 1.5, which 2.0 is not.
bool has_decimals(std::string_view text) {
  for (std::size_t at = text.find('.'); at != std::string_view::npos; at = text.find('.', at + 1)) {
    const std::size_t digit = text.find_first_not_of('0', at + 1);
    if (digit < text.size() && text[digit] > '0' && text[digit] <= '9') {
      return true;
    }
  }
  return false;
}

std::optional<Message> about_the_type(const Outcome& outcome, const Part& part,
                                      const Evidence& evidence) {
  if ((evidence.returned_other_kind.empty() && evidence.returned_whole_number.empty()) ||
      outcome.verdict() != Verdict::wrong_answer) {
    return std::nullopt;
  }
  const Case& where = *outcome.where;
  const Attempt& attempt = outcome.attempt;
  for (const std::size_t call : own_calls(where, index_of(where, *outcome.check), part)) {
    if (const auto found = evidence.returned_other_kind.find(&where.steps[call]);
        found != evidence.returned_other_kind.end()) {
      return Message{"hint.result_type", {{"signature", found->second}}};
    }
    if (const auto found = evidence.returned_whole_number.find(&where.steps[call]);
        found != evidence.returned_whole_number.end() &&
        has_decimals(attempt.sides ? attempt.sides->right : attempt.step->want)) {
      return Message{"hint.whole_number", {{"signature", found->second}}};
    }
  }
  return std::nullopt;
}

/// Whether the step itself puts several values side by side, as `a.x, len(b)` does. Their order is
/// then not the student's doing.
bool lists_values_itself(const Step& step) {
  using namespace steps::tree;
  const auto* show = step.code && !step.code->statements.empty()
                         ? std::get_if<Show>(&step.code->statements.back()->form)
                         : nullptr;
  return show != nullptr && std::holds_alternative<Display>(show->value->form);
}

std::optional<Message> about_the_answer(const Attempt& attempt) {
  const Step& step = *attempt.step;
  const auto options = steps::MatchOptions::named(step.options);
  if (!step.is_example()) {
    return std::nullopt;  // Only an excerpt of the output is kept, which says nothing of the rest.
  }
  if (attempt.got != attempt.shown && attempt.got.ends_with(attempt.shown) &&
      (!attempt.shown.empty() || (step.want.empty() && step.code)) &&
      step.source.find("print") == std::string::npos &&
      steps::matches(attempt.shown, step.want, options)) {
    return Message{"hint.debug_print"};
  }
  if (attempt.sides) {
    return attempt.sides->op == "==" && step.want == "True\n"
               ? near_miss(attempt.sides->right, attempt.sides->left)
               : std::nullopt;
  }
  return lists_values_itself(step) ? std::nullopt : near_miss(step.want, attempt.got);
}

std::optional<Message> hint_for(const Outcome& outcome, const Part& part, const Exercise& exercise,
                                const Evidence& evidence) {
  if (auto hint = about_the_type(outcome, part, evidence)) {
    return hint;
  }
  const Attempt& attempt = outcome.attempt;
  if (attempt.verdict != Verdict::wrong_answer || attempt.stopped || attempt.got.ends_with("…")) {
    return std::nullopt;
  }
  if (!attempt.step->raises.empty()) {
    return Message{"hint.no_exception"};
  }
  const Declaration* function = own_function(*attempt.step, part, exercise);
  std::optional<Message> hint;
  if (function != nullptr && shows_result_of(*attempt.step, *function)) {
    hint = about_returning(attempt, *function, evidence);
  }
  hint = hint ? hint : about_arguments(outcome, part, exercise, evidence);
  return hint ? hint : about_the_answer(attempt);
}

}  // namespace

void add_hints(PartOutcomes& outcomes, const Exercise& exercise, const Evidence& evidence) {
  for (Outcome& outcome : outcomes.checks) {
    if (auto hint = hint_for(outcome, *outcomes.part, exercise, evidence)) {
      outcome.attempt.hints.push_back(*std::move(hint));
    }
    const Verdict verdict = outcome.verdict();
    const bool was_tried = verdict != Verdict::missing && verdict != Verdict::compile_error &&
                           verdict != Verdict::pending;
    if (verdict != Verdict::passed && was_tried && !outcome.check->hint.empty()) {
      outcome.attempt.hints.push_back({"hint.teacher", {{"text", outcome.check->hint}}});
    }
  }
  const auto is_passed = [](const Outcome& each) { return each.verdict() == Verdict::passed; };
  const auto failed = std::ranges::find_if(outcomes.checks, [&](const Outcome& each) {
    return !is_passed(each) && !each.check->passes_when_empty;
  });
  if (failed != outcomes.checks.end() && std::ranges::any_of(outcomes.checks, is_passed) &&
      std::ranges::all_of(outcomes.checks, [&](const Outcome& each) {
        return !is_passed(each) || each.check->passes_when_empty;
      })) {
    failed->attempt.hints.push_back({"hint.empty_body"});
  }
}

}  // namespace grader
