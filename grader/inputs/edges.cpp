#include "grader/inputs/edges.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/inputs/sample.hpp"

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;

void add_lengths(const ValueSpace& shape, bool is_item, std::vector<Edge>& edges) {
  const auto [low, high] = shape.sizes;
  if (shape.domain.same_length.empty()) {
    for (const std::size_t length : std::set{low, is_item ? low : std::min(low + 1, high)}) {
      edges.push_back({.shape = &shape, .length = length});
    }
  }
  const bool may_repeat = shape.kind == Kind::text || shape.kind == Kind::list;
  if (may_repeat && !is_item && !shape.domain.distinct && high > 1) {
    edges.push_back({&shape, Edge::Kind::repeated, {}, std::clamp<std::size_t>(3, low, high)});
  }
  if (shape.kind == Kind::text && high > 0 &&
      std::ranges::any_of(alphabet_of(shape), [](const auto& each) { return each.size() > 1; })) {
    edges.push_back({&shape, Edge::Kind::accented, {}, std::clamp<std::size_t>(3, low, high)});
  }
  if (shape.domain.size && shape.domain.same_length.empty() && !is_item && high > low + 1) {
    edges.push_back({.shape = &shape, .length = high});
  }
}

void add_numbers(const ValueSpace& shape, bool is_item, std::vector<Edge>& edges) {
  const bool is_whole = shape.kind == Kind::integer;
  const auto range = range_of(shape);
  std::set<double> numbers = {0};
  if (shape.domain.range) {
    numbers.insert({range.low, range.high});
  }
  if (!is_item) {
    numbers.insert({-1, 1});
  }
  for (int i = 0; is_whole && !is_item && range.high - range.low < few_numbers && i < few_numbers;
       ++i) {
    numbers.insert(range.low + i);
  }
  for (const double each : numbers) {
    if (range.contains(each)) {
      edges.push_back({.shape = &shape,
                       .value = is_whole ? steps::Value(std::llround(each)) : steps::Value(each)});
    }
  }
}

/// An integer passed together with a sequence is often an index into it.
void add_positions(const ValueSpace& call, std::vector<Edge>& edges) {
  for (const ValueSpace& part : call.parts) {
    if (part.kind == Kind::integer) {
      edges.push_back({&part, Edge::Kind::at_length, 0});
      edges.push_back({&part, Edge::Kind::at_length, -1});
    }
  }
}

/// Items of collections are drawn many times, so they need fewer edge cases of their own.
void add_edges(const ValueSpace& shape, bool is_item, std::vector<Edge>& edges) {
  if (shape.is_sized() || shape.kind == Kind::object) {
    add_lengths(shape, is_item, edges);
  } else if (shape.kind == Kind::integer || shape.kind == Kind::real) {
    add_numbers(shape, is_item, edges);
  } else if (shape.kind == Kind::choice && !is_item) {
    for (const steps::Value& each : shape.domain.choices) {
      edges.push_back({.shape = &shape, .value = each});
    }
  } else if (shape.kind == Kind::optional) {
    edges.push_back({.shape = &shape, .length = 0});
  } else if (shape.kind == Kind::graph) {
    add_lengths(shape.parts[0], is_item, edges);
    edges.push_back({&shape, Edge::Kind::chain});
    return;
  }
  for (const ValueSpace& part : shape.parts) {
    add_edges(part, is_item || shape.is_collection() || shape.kind == Kind::object, edges);
  }
  if (shape.kind == Kind::call && std::ranges::any_of(shape.parts, &ValueSpace::is_sized)) {
    add_positions(shape, edges);
  }
}

}  // namespace

std::vector<Edge> edges_of(const ValueSpace& entry) {
  std::vector<Edge> edges;
  add_edges(entry, false, edges);
  return edges;
}

Interval<double> range_of(const ValueSpace& shape) {
  const auto range = shape.domain.range.value_or(Interval<double>{-20, 20});
  return shape.kind == Kind::integer
             ? Interval<double>{std::ceil(range.low), std::floor(range.high)}
             : range;
}

std::vector<std::string> alphabet_of(const ValueSpace& shape) {
  const std::string& own = shape.domain.alphabet;
  return letters_of(own.empty() ? "abcdefghijklmnopqrstuvwxyzAEZ 07éàçñ€" : own);
}

}  // namespace grader::inputs
