#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "grader/assignment/fields.hpp"
#include "grader/assignment/readers.hpp"

namespace grader {
namespace {

using Kind = Type::Kind;

constexpr double max_magnitude = 1e15;
constexpr double max_size = 1000;
constexpr std::size_t max_items = 2500;

/// The most items that a value can hold, nested ones included. An unstated size counts as 1.
std::size_t most_items(const Domain& domain) {
  std::size_t in_each = 1;
  for (const Domain& item : domain.items) {
    in_each = std::max(in_each, most_items(item));
  }
  return in_each * (domain.size ? domain.size->high : 1);
}

/// Replaces each optional[T] with T, since an optional accepts the same keys as T.
std::vector<Type> unwrapped(std::vector<Type> types) {
  for (Type& type : types) {
    while (type.kind == Kind::optional) {
      type = Type(type.items[0]);
    }
  }
  return types;
}

Interval<double> read_interval(const JsonView& field, double least, double most) {
  const auto ends = field.raw().is_number() ? std::vector{field, field} : field.items();
  if (ends.size() != 2) {
    field.fail("expected the two ends, such as [1, 10]");
  }
  const Interval<double> interval{ends[0].number(least, most), ends[1].number(least, most)};
  if (interval.low > interval.high) {
    field.fail("the lower end goes first");
  }
  return interval;
}

class DomainReader {
 public:
  DomainReader(const JsonView& field, const std::vector<Type>& types)
      : field_(field), types_(unwrapped(types)) {}

  Domain read() const {
    field_.allow_keys({"range", "size", "choices", "alphabet", "items", "same_length", "distinct",
                       "sorted", "rectangular", "acyclic"});
    const std::vector sequences = {Kind::list, Kind::iterator};
    const std::vector sized = {Kind::text, Kind::list,     Kind::set,
                               Kind::dict, Kind::iterator, Kind::object};
    Domain domain{.range = range(), .choices = choices(), .items = items()};
    if (const auto size = find("size", sized, "strings, collections and objects")) {
      const auto [low, high] = read_interval(*size, 0, max_size);
      if (low != std::floor(low) || high != std::floor(high)) {
        size->fail("a size is a whole number");
      }
      domain.size = {static_cast<std::size_t>(low), static_cast<std::size_t>(high)};
    }
    if (most_items(domain) > max_items) {
      field_.fail(fmt::format("these sizes come to more than {} items in one argument", max_items));
    }
    if (const auto alphabet = find("alphabet", {Kind::text}, "strings")) {
      if (domain.alphabet = alphabet->text(); domain.alphabet.empty()) {
        alphabet->fail("the alphabet has no letters");
      }
    }
    if (const auto other = find("same_length", sized, "strings and collections")) {
      domain.same_length = other->text();
    }
    const auto is_set = [&](const std::string& key) {
      return find(key, sequences, "lists and iterators") && field_.flag(key);
    };
    domain.distinct = is_set("distinct");
    domain.sorted = is_set("sorted");
    domain.rectangular = is_set("rectangular");
    domain.acyclic = field_.flag("acyclic");
    if (domain.acyclic && std::ranges::none_of(types_, is_graph)) {
      field_.at("acyclic").fail("\"acyclic\" is for a DiGraph");
    }
    for (const auto& entry : field_.raw().items()) {
      domain.stated.insert(entry.key());
    }
    return domain;
  }

 private:
  bool has(Kind kind) const { return std::ranges::count(types_, kind, &Type::kind) > 0; }

  std::optional<JsonView> find(const std::string& key, const std::vector<Kind>& kinds,
                               std::string_view suited) const {
    auto found = field_.find(key);
    if (found && std::ranges::none_of(kinds, [&](Kind kind) { return has(kind); })) {
      const bool has_items = !types_.front().items.empty();
      found->fail(fmt::format("\"{}\" is for {}{}", key, suited,
                              has_items ? "; to narrow what this holds, put it in \"items\"" : ""));
    }
    return found;
  }

  std::optional<Interval<double>> range() const {
    const auto found = find("range", {Kind::integer, Kind::real}, "numbers");
    if (!found) {
      return std::nullopt;
    }
    const auto ends = read_interval(*found, -max_magnitude, max_magnitude);
    if (has(Kind::integer) && std::ceil(ends.low) > ends.high) {
      found->fail("the range has no integer in it");
    }
    if (has(Kind::integer) && (ends.low < INT32_MIN || ends.high > INT32_MAX)) {
      found->fail(
          "the range does not fit a C++ int, which would cut such arguments short; if every "
          "solution takes larger ones, list them in \"choices\"");
    }
    return ends;
  }

  steps::Values choices() const {
    steps::Values values;
    for (const JsonView& choice : field_.items_of("choices")) {
      const steps::Value& value = values.emplace_back(read_value(choice));
      if (std::ranges::none_of(
              types_, [&](const Type& type) { return as_type(value, type).has_value(); })) {
        choice.fail(fmt::format("{} is not of the declared type", steps::repr(value)));
      }
    }
    if (values.empty() && field_.find("choices")) {
      field_.at("choices").fail("there is nothing to choose from");
    }
    return values;
  }

  std::vector<Domain> items() const {
    const auto found = field_.find("items");
    if (!found) {
      return {};
    }
    const auto fields = found->raw().is_array() ? found->items() : std::vector{*found};
    std::vector<std::vector<Type>> item_types(fields.size());
    for (const Type& type : types_) {
      const auto own =
          is_graph(type) ? std::vector<Type>{{Kind::text}, {Kind::integer}} : type.items;
      if (is_graph(type) && fields.size() == 1) {
        item_types[0].insert(item_types[0].end(), own.begin(), own.end());
      } else if (own.size() == fields.size()) {
        for (std::size_t i = 0; i < own.size(); ++i) {
          item_types[i].push_back(own[i]);
        }
      }
    }
    if (item_types.empty() || item_types[0].empty()) {
      found->fail(
          "\"items\" is one object for a list, set, iterator or graph, a list of two for a dict's "
          "keys and values, and a list of one for each item of a tuple");
    }
    std::vector<Domain> domains;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (const auto misplaced = fields[i].find("same_length")) {
        misplaced->fail(R"(only a parameter takes "same_length"; for rows, use "rectangular")");
      }
      domains.push_back(read_domain(fields[i], item_types[i]));
    }
    return domains;
  }

  const JsonView& field_;
  std::vector<Type> types_;
};

}  // namespace

Domain read_domain(const JsonView& field, const std::vector<Type>& types) {
  return DomainReader(field, types).read();
}

}  // namespace grader
