#include "grader/tools/generate/generate.hpp"

#include <algorithm>

#include "grader/inputs/script.hpp"
#include "grader/run/reordering.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::generate {
namespace {

/// Whether the part's examples test the order of a dict. Generated checks sort a dict's items, so a
/// function that does nothing would pass them.
bool order_counts(const Assignment& assignment, const Part& part) {
  return std::ranges::any_of(assignment.cases, [&](const Case& each) {
    return !each.is_generated && std::ranges::any_of(each.steps, [&](const Step& step) {
      return step.part == part.name &&
             (steps::MatchOptions::named(step.options).ordered || asks_for_order(each, step));
    });
  });
}

Batch make_batch(const Assignment& assignment, const Part& part, probing::Reference& reference,
                 Tools& tools) {
  const inputs::Space space(assignment, part);
  if (space.entries().empty()) {
    return {.part = &part, .obstacle = space.obstacle()};
  }
  if (order_counts(assignment, part)) {
    return {.part = &part, .obstacle = "the order of its dicts counts, and C++ has none to show"};
  }
  ReferenceOracle oracle(space, reference, tools);
  const Scripts scripts = select(space, oracle);
  const Case imports = inputs::imports_of(space);
  Batch batch{.part = &part,
              .inputs = scripts.size(),
              .modules = imports.modules,
              .examples = examples_of(imports, scripts, part),
              .warnings = oracle.warnings(),
              .shown_limits = {space.shown_limits().begin(), space.shown_limits().end()}};
  if (std::ranges::all_of(batch.examples, [](const GeneratedStep& each) {
        return probing::doctest_output(each.step).empty();
      })) {
    batch.examples.clear();
    batch.obstacle = scripts.empty() ? "no input was left" : "its calls show nothing to compare";
  }
  return batch;
}

}  // namespace

std::vector<Batch> make_batches(const Assignment& assignment, const Judge::Options& options) {
  if (!assignment.reference) {
    throw InputError(assignment.folder / "assignment.json",
                     "there is no reference: record one with grader import --reference DIR");
  }
  Tools tools(assignment, options);
  probing::Reference reference(assignment, tools);
  std::vector<Batch> batches;
  batches.reserve(assignment.parts.size());
  std::vector<std::string> errors;
  for (const Part& part : assignment.parts) {
    try {
      batches.push_back(make_batch(assignment, part, reference, tools));
    } catch (const InputError& error) {
      if (std::ranges::count(errors, error.what()) == 0) {
        errors.emplace_back(error.what());
      }
    }
  }
  if (!errors.empty()) {
    throw InputError(join(errors, "\n"));
  }
  return batches;
}

}  // namespace grader::generate
