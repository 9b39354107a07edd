#include "grader/inputs/sample.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/steps/collections.hpp"
#include "grader/steps/evaluator.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/util/text.hpp"

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;

steps::Value successors_of(const Sample& graph) {
  std::vector<std::pair<steps::Value, steps::Value>> entries;
  for (const Sample& node : graph.items[0].items) {
    steps::Values successors;
    for (const Sample& edge : graph.items[1].items) {
      if (equal(edge.items[0].atom, node.atom)) {
        successors.push_back(edge.items[1].atom);
      }
    }
    entries.emplace_back(node.atom, make_list(successors));
  }
  return make_dict(entries);
}

/// Repeatedly removes the nodes that no edge leads to. Any edges that remain mean there is a cycle.
bool is_acyclic(std::multimap<std::string, std::string> sources_by_target) {
  for (std::size_t before = 0; before != sources_by_target.size();) {
    before = sources_by_target.size();
    const auto all = sources_by_target;
    std::erase_if(sources_by_target, [&](const auto& edge) { return !all.contains(edge.second); });
  }
  return sources_by_target.empty();
}

bool is_sound_graph(const Sample& graph) {
  std::set<std::string> nodes;
  for (const Sample& node : graph.items[0].items) {
    nodes.insert(spell(node));
  }
  std::multimap<std::string, std::string> sources_by_target;
  for (const Sample& edge : graph.items[1].items) {
    const auto added = sources_by_target.emplace(spell(edge.items[1]), spell(edge.items[0]));
    if (!nodes.contains(added->first) || !nodes.contains(added->second)) {
      return false;
    }
  }
  return !graph.shape->domain.acyclic || is_acyclic(sources_by_target);
}

bool is_sound_collection(const Sample& sample) {
  const ValueSpace& shape = *sample.shape;
  const auto& items = sample.items;
  std::set<std::string> keys;
  const auto is_repeated = [&](const Sample& item) {
    return !keys.insert(spell(shape.kind == Kind::dict ? item.items[0] : item)).second;
  };
  const auto is_ragged = [&](const Sample& item) { return item.length() != items[0].length(); };
  return !(shape.is_distinct() && std::ranges::any_of(items, is_repeated)) &&
         !(shape.domain.rectangular && std::ranges::any_of(items, is_ragged)) &&
         (!shape.domain.sorted || std::ranges::is_sorted(items, precedes));
}

bool has_equal_lengths(const Sample& call) {
  for (std::size_t i = 0; i < call.items.size(); ++i) {
    if (call.items[i].length() != call.items[call.shape->length_leader(i)].length()) {
      return false;
    }
  }
  return true;
}

bool is_sound_itself(const Sample& sample, const Domain& domain) {
  const steps::Value& atom = sample.atom;
  const bool has_its_size = !domain.size || domain.size->contains(sample.length());
  switch (sample.shape->kind) {
    case Kind::choice:
      return std::ranges::any_of(domain.choices,
                                 [&](const steps::Value& each) { return equal(each, atom); });
    case Kind::integer:
    case Kind::real:
      return !domain.range || domain.range->contains(to_double(atom));
    case Kind::text:
      return has_its_size &&
             (domain.alphabet.empty() ||
              std::ranges::all_of(letters_of(atom.as<steps::Str>().bytes()),
                                  [&](const auto& letter) {
                                    return domain.alphabet.find(letter) != std::string::npos;
                                  }));
    case Kind::graph:
      return is_sound_graph(sample);
    case Kind::call:
      return has_equal_lengths(sample);
    case Kind::optional:
    case Kind::tuple:
      return true;
    case Kind::object:
      return has_its_size;
    default:
      return has_its_size && is_sound_collection(sample);
  }
}

template <class T>
void take_in(std::optional<Interval<T>>& interval, T value) {
  if (interval) {
    interval = {std::min(interval->low, value), std::max(interval->high, value)};
  }
}

void stretch(const Sample& sample, WiderDomains& wider) {
  const steps::Value& atom = sample.atom;
  Domain& domain = wider.try_emplace(sample.shape, sample.shape->domain).first->second;
  take_in(domain.size, sample.length());
  if (sample.shape->kind == Kind::choice) {
    domain.choices.push_back(atom);
  } else if (atom.is<steps::Int>() || atom.is<double>()) {
    take_in(domain.range, to_double(atom));
  } else if (atom.is<steps::Str>() && !domain.alphabet.empty()) {
    domain.alphabet += atom.as<steps::Str>().bytes();
  }
  for (const Sample& item : sample.items) {
    stretch(item, wider);
  }
}

std::optional<Breach> breach_of(const Condition& condition, const Sample& call) {
  steps::Host host;
  constexpr std::size_t fuel = 2'000'000;
  steps::Evaluator evaluator(host, {}, fuel);
  for (std::size_t i = 0; i < call.items.size(); ++i) {
    if (const auto& name = call.shape->declared->parameters[i].name;
        condition.names.contains(name)) {
      evaluator.variables()[name] = value_of(call.items[i]);
    }
  }
  try {
    evaluator.run(condition.code);
  } catch (const steps::Raised& error) {
    return Breach{&condition, spell(call), error.what()};
  } catch (const steps::Exhausted& error) {
    return Breach{&condition, spell(call), error.what()};
  }
  if (evaluator.transcript().text() == "True\n") {
    return std::nullopt;
  }
  return Breach{&condition, spell(call)};
}

std::string spell_all(const std::vector<Sample>& samples, std::string_view separator) {
  std::vector<std::string> pieces(samples.size());
  std::ranges::transform(samples, pieces.begin(), spell);
  return join(pieces, separator);
}

}  // namespace

std::size_t Sample::length() const {
  if (const auto* text = atom.get_if<steps::Str>()) {
    return text->size();
  }
  switch (shape->kind) {
    case Kind::choice:
      return atom.is<steps::List>() ? atom.as<steps::List>()->size() : 0;
    case Kind::graph:
      return items[0].length();
    case Kind::object:
      return items.size() - 1;
    default:
      return items.size();
  }
}

bool precedes(const Sample& left, const Sample& right) {
  if (!left.is_atom()) {
    return std::ranges::lexicographical_compare(left.items, right.items, precedes);
  }
  return left.atom.is<steps::List>() || left.atom.is<steps::Set>() || left.atom.is<steps::Dict>()
             ? spell(left) < spell(right)
             : steps::KeyOrder()(left.atom, right.atom);
}

steps::Value value_of(const Sample& sample) {
  if (sample.is_atom()) {
    return deep_copy(sample.atom);
  }
  if (sample.shape->kind == Kind::graph) {
    return successors_of(sample);
  }
  steps::Values items(sample.items.size());
  std::ranges::transform(sample.items, items.begin(), value_of);
  switch (sample.shape->kind) {
    case Kind::optional:
      return items.empty() ? steps::Value() : items[0];
    case Kind::tuple:
      return make_tuple(items);
    case Kind::set:
      return make_set(items);
    case Kind::dict:
      return collect_dict(make_list(items));
    default:
      return make_list(items);
  }
}

std::string spell(const Sample& sample) {
  const ValueSpace& shape = *sample.shape;
  switch (shape.kind) {
    case Kind::call:
      return (shape.is_constructor() ? shape.declared->owner : shape.declared->name) + "(" +
             spell_all(sample.items, ", ") + ")";
    case Kind::object:
      return spell_all(sample.items, ".");
    case Kind::iterator:
      return "iter([" + spell_all(sample.items, ", ") + "])";
    case Kind::list:
      return "[" + spell_all(sample.items, ", ") + "]";
    default:
      return shape.type.involves(Type::Kind::object) && shape.kind != Kind::graph
                 ? "(" + spell_all(sample.items, ", ") + ")"
                 : repr(value_of(sample));
  }
}

WiderDomains domains_admitting(const Sample& precedent) {
  WiderDomains wider;
  stretch(precedent, wider);
  return wider;
}

bool is_admissible(const Sample& sample, const WiderDomains& wider) {
  const auto stretched = wider.find(sample.shape);
  return is_sound_itself(sample,
                         stretched == wider.end() ? sample.shape->domain : stretched->second) &&
         std::ranges::all_of(sample.items,
                             [&](const Sample& item) { return is_admissible(item, wider); });
}

std::optional<Breach> find_breach(const Sample& sample) {
  for (const Sample& item : sample.items) {
    if (auto breach = find_breach(item)) {
      return breach;
    }
  }
  for (const Condition* condition : sample.shape->preconditions) {
    if (auto breach = breach_of(*condition, sample)) {
      return breach;
    }
  }
  return std::nullopt;
}

std::vector<std::string> letters_of(std::string_view text) {
  std::vector<std::string> letters;
  while (!text.empty()) {
    letters.emplace_back(steps::take_character(text).bytes);
  }
  return letters;
}

}  // namespace grader::inputs
