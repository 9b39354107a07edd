#include "grader/steps/evaluator.hpp"

#include "grader/steps/comparison.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/steps/scope.hpp"

namespace grader::steps {
namespace {

/// Where control goes after a statement.
enum class Flow { onward, next_turn, out_of_loop };

class StatementRunner {
 public:
  explicit StatementRunner(Evaluator& evaluator) : evaluator_(evaluator), scope_(evaluator) {}

  Flow run(const tree::Block& block) const {
    for (const auto& statement : block) {
      const Frame frame;
      if (const Flow flow = std::visit(*this, statement->form); flow != Flow::onward) {
        return flow;
      }
    }
    return Flow::onward;
  }

  /// Shows a comparison's result and records both sides, which explain it better than "False".
  void show_comparison(const tree::Compare& comparison) const {
    const auto& [op, operand] = comparison.links.front();
    const Value left = scope_.evaluate(comparison.first);
    const Value right = scope_.evaluate(operand);
    evaluator_.transcript().comparison = Comparison{deep_copy(left), op, deep_copy(right)};
    show(compare(op, left, right, evaluator_.tolerance()));
  }

  Flow operator()(const tree::Show& statement) const {
    show(scope_.evaluate(statement.value));
    return Flow::onward;
  }

  Flow operator()(const tree::Assign& statement) const {
    const Value value = scope_.evaluate(statement.value);
    for (const tree::Target& target : statement.targets) {
      scope_.assign(target, value);
    }
    return Flow::onward;
  }

  Flow operator()(const tree::Augment& statement) const {
    scope_.augment(statement);
    return Flow::onward;
  }

  Flow operator()(const tree::For& loop) const {
    const IteratorPtr items = iterate(scope_.evaluate(loop.iterable));
    while (const auto item = pull(items)) {
      scope_.assign(loop.target, *item);
      if (run(loop.body) == Flow::out_of_loop) {
        break;
      }
    }
    return Flow::onward;
  }

  Flow operator()(const tree::If& choice) const {
    return run(truth(scope_.evaluate(choice.condition)) ? choice.then : choice.otherwise);
  }

  Flow operator()(tree::Break /*statement*/) const { return Flow::out_of_loop; }
  Flow operator()(tree::Continue /*statement*/) const { return Flow::next_turn; }

 private:
  void show(const Value& value) const {
    evaluator_.transcript().show(value);
    if (!value.is<None>()) {
      evaluator_.variables()[last_shown] = value;
    }
  }

  Evaluator& evaluator_;
  Scope scope_;
};

const tree::Compare* sole_comparison(const tree::Block& block) {
  const auto* const show = block.size() == 1 ? std::get_if<tree::Show>(&block[0]->form) : nullptr;
  const auto* const chain = show ? std::get_if<tree::Compare>(&show->value->form) : nullptr;
  return chain && chain->links.size() == 1 ? chain : nullptr;
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): overrides take the arguments over
Value Host::call(const Callee& callee, Values /*args*/) {
  throw Raised("NameError", callee.name);
}

void Evaluator::run(const Code& code) {
  transcript_ = {};
  const Frame frame(fuel_);
  const StatementRunner statements(*this);
  if (const tree::Compare* comparison = sole_comparison(code.statements)) {
    statements.show_comparison(*comparison);
  } else {
    statements.run(code.statements);
  }
}

}  // namespace grader::steps
